"""Where the server listens. "Start class" moves it from loopback to the room's network while it runs."""

import asyncio
import ipaddress
import os
import socket
import sys
import threading
from dataclasses import dataclass, field
from pathlib import Path

import psutil
import uvicorn

from geotutor.home import home

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
VIRTUAL = ("br-", "docker", "tailscale", "tun", "utun", "vbox", "vethernet", "virbr", "virtualbox", "vmnet", "vmware")


@dataclass
class Place:
    host: str = LOOPBACK
    port: int = 8501
    must_open: threading.Event = field(default_factory=threading.Event)


place = Place()


def _marker() -> Path:
    return home() / "class-started"


def usual_host() -> str:
    """Once a class has been started, the teacher's data is behind her sign-in, and her students expect the server."""
    return EVERYWHERE if _marker().exists() else LOOPBACK


def open_to_network() -> None:
    """Require sign-in at once, and listen on every address within a second, now and at later starts."""
    os.environ["GEOTUTOR_SHARED"] = "1"
    home().mkdir(parents=True, exist_ok=True)
    _marker().touch()
    place.must_open.set()


def join_urls() -> list[str]:
    """The addresses that other machines may reach this one by, likeliest first. None while it keeps to loopback."""
    if place.must_open.is_set() or place.host in (EVERYWHERE, "::"):
        return [url_of(address) for address in _own_addresses()]
    return [] if place.host in (LOOPBACK, "localhost", "::1") else [url_of(place.host)]


def url_of(host: str) -> str:
    return f"http://[{host}]:{place.port}" if ":" in host else f"http://{host}:{place.port}"


def _own_addresses() -> list[str]:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(VIRTUAL), ipaddress.IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda item: (item[0], item[1].is_link_local, not item[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def listener(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


class Server(uvicorn.Server):
    """Only the listening socket restarts. A new process would lose the model, and on Windows its console too."""

    async def on_tick(self, counter: int) -> bool:
        if place.must_open.is_set():
            for server in self.servers:
                server.close()
            try:
                opened, place.host = listener(EVERYWHERE, place.port), EVERYWHERE
                print("Students can now join at", *join_urls(), flush=True)
            except OSError as error:
                opened = listener(place.host, place.port)
                print(f"geotutor: can't listen on the network: {error.strerror}", file=sys.stderr, flush=True)
            self.servers = [await asyncio.get_running_loop().create_server(self._protocol, sock=opened)]
            place.must_open.clear()
        return await super().on_tick(counter)

    def _protocol(self) -> asyncio.Protocol:
        arguments = {"config": self.config, "server_state": self.server_state, "app_state": self.lifespan.state}
        return self.config.http_protocol_class(**arguments)
