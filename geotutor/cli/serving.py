"""`geotutor serve`"""

import os
import runpy
import socket
import sys
from pathlib import Path
from typing import Annotated

import typer

from geotutor import store
from geotutor.cli.common import Device, ModelName
from geotutor.service import service
from solver.models.interface import model_folder

APP = Path(__file__).parents[2] / "app.py"
# Passed as flags, so that no config file in the current folder changes them.
SETTINGS = {
    "server.showEmailPrompt": "false",
    "server.fileWatcherType": "none",
    "server.maxUploadSize": "10",
    "server.maxMessageSize": "20",
    "browser.gatherUsageStats": "false",
    "client.toolbarMode": "viewer",
    "client.showErrorDetails": "none",
    "client.showErrorLinks": "false",
    "global.developmentMode": "false",
    "theme.light.primaryColor": "#1c64d1",
    "theme.dark.primaryColor": "#3d82f0",
}


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8501,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    shared: Annotated[bool, typer.Option("--shared", help="Require sign-in on loopback too, behind a proxy.")] = False,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = False,
    model: ModelName = "tutor",
    device: Device = None,
) -> None:
    """Run the app."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise typer.BadParameter(f"can't listen on {host}, port {port}: {error.strerror}") from error
    os.environ.update(GEOTUTOR_MODEL=str(model_folder(model)), GEOTUTOR_DEVICE=device or "")
    if shared:
        os.environ["GEOTUTOR_SHARED"] = "1"
    store.open_store()  # so that a bad database or model is one line here, not an error on a child's page
    service().warm_up()
    # Naming the browser's address stops Streamlit from asking an outside host for this machine's.
    settings = SETTINGS | {
        "server.address": host,
        "server.port": str(port),
        "server.headless": str(not browser).lower(),
    }
    settings["browser.serverAddress"] = "localhost" if host in ("0.0.0.0", "::") else host
    sys.argv = ["streamlit", "run", str(APP), *(f"--{name}={value}" for name, value in settings.items())]
    runpy.run_module("streamlit", run_name="__main__")  # in this process, which already holds the model
