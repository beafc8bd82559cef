"""`geotutor serve`"""

import gc
import os
import runpy
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from geotutor.cli.common import Device, ModelInUse
from solver.models.load import model_folder

APP = Path(__file__).parents[2] / "app.py"
MAX_MESSAGE_MB = 20
USUAL_PORT = 8501


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535)] = USUAL_PORT,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on. By default loopback, until a class is started.")
    ] = None,
    shared: Annotated[bool, typer.Option("--shared", help="Require sign-in on loopback too, behind a proxy.")] = False,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = False,
    model: ModelInUse = None,
    device: Device = None,
) -> None:
    """Run the app."""
    import uvicorn

    from geotutor.server import network
    from geotutor.service import service

    host = host or network.usual_host()
    try:
        network.listener(host, port).close()
    except OSError as error:
        raise typer.BadParameter(f"can't listen on {host}, port {port}: {error.strerror}") from error
    network.place.host, network.place.port = host, port
    os.environ.update(GEOTUTOR_MODEL=str(model_folder(model)) if model else "", GEOTUTOR_DEVICE=device or "")
    if shared:
        os.environ["GEOTUTOR_SHARED"] = "1"
    service().warm_up()  # so that a bad database or model is one line here, not an error on a child's page

    app = runpy.run_path(str(APP))["configured"](host, port, MAX_MESSAGE_MB)
    config = uvicorn.Config(app, log_level="warning", ws_max_size=MAX_MESSAGE_MB * 2**20, timeout_graceful_shutdown=3)
    opened = network.listener(host, port)
    url = network.url_of("localhost" if host in (network.EVERYWHERE, "::") else host)
    print("geotutor is running at", url, *(other for other in network.join_urls() if other != url), flush=True)
    if browser:
        webbrowser.open(url)
    gc.freeze()  # the libraries' objects live as long as the process, so the collector need not walk them again
    network.Server(config).run([opened])
