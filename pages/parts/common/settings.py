"""Streamlit's settings. They are passed as flags, so that no config file in the current folder changes them."""

from streamlit import net_util
from streamlit.web.bootstrap import load_config_options

SETTINGS = {
    "server.headless": True,
    "server.baseUrlPath": "",
    "server.enableCORS": True,
    "server.corsAllowedOrigins": [],
    "server.enableXsrfProtection": True,
    "server.xsrfCookieSameSite": "lax",
    "server.enableStaticServing": False,
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.maxUploadSize": 10,
    "runner.postScriptGC": False,  # a full collection after every click costs far more than the page does
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "viewer",
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "global.developmentMode": False,
    "theme.light.primaryColor": "#1c64d1",
    "theme.dark.primaryColor": "#5b9bff",
}


def configure(host: str, port: int, max_message_mb: int) -> None:
    place = {"server.address": host, "server.port": port, "server.maxMessageSize": max_message_mb}
    load_config_options(SETTINGS | place)


def forbid_address_lookups() -> None:
    """To judge a page from another origin, Streamlit would ask outside hosts for this machine's addresses."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
