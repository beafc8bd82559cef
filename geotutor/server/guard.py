"""What every request passes through: other sites are refused, and each browser gets a name for the throttle.

A browser lets any page it has open send requests to localhost, where the local person needs no password. Streamlit's
own check trusts every port on localhost, and doesn't cover our routes.
"""

from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from geotutor.server.identity import BROWSER_COOKIE, is_secure
from geotutor.store.core.hashing import new_token

USUAL_PORTS = {"http": 80, "https": 443}
COOKIE_SECONDS = 365 * 24 * 3600
HEADERS = [
    ("Content-Security-Policy", "frame-ancestors 'self'"),
    ("X-Frame-Options", "SAMEORIGIN"),
    ("Referrer-Policy", "same-origin"),  # a join link holds the class's code
]


def is_own_origin(origin: str, host: str) -> bool:
    """Whether a request's Origin header names the host and port that the request was sent to.

    >>> is_own_origin("https://school.example", "school.example:443")
    True
    >>> is_own_origin("http://localhost:3000", "localhost:8501")
    False
    """
    try:
        page, server = urlsplit(origin), urlsplit(f"//{host}")
        usual = USUAL_PORTS[page.scheme]
        return (page.hostname, page.port or usual) == (server.hostname, server.port or usual)
    except (KeyError, ValueError):
        return False


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request, app = HTTPConnection(scope), self._app
        origin = request.headers.get("origin")  # scripts send none
        if origin is not None and not is_own_origin(origin, request.headers.get("host", "")):
            refusal = JSONResponse({"error": "requests from another site's page are refused"}, 403)
            app = WebSocketClose() if scope["type"] == "websocket" else refusal

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS + _browser_cookie(request):
                    headers.append(name, value)
            await send(message)

        await app(scope, receive, send_with_headers)


def _browser_cookie(request: HTTPConnection) -> list[tuple[str, str]]:
    """It comes with the page, so it is there before the page connects. Lax, or following a link would replace it."""
    if BROWSER_COOKIE in request.cookies or "text/html" not in request.headers.get("accept", ""):
        return []
    cookie = f"{BROWSER_COOKIE}={new_token()}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
    return [("Set-Cookie", cookie + "; Secure" * is_secure(request))]
