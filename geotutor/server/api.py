"""The JSON routes. They skip the pages' entry, so they make their own checks of role, size and form."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from geotutor.server.identity import COOKIE, identify, is_secure, is_shared
from geotutor.service import MAX_WAITING, Busy
from geotutor.store import StoreError, open_store
from geotutor.student.classroom import Classroom
from solver.errors import MAX_CHARACTERS, InputError
from solver.explaining.report import to_json
from solver.pictures.opening import from_base64

MAX_BODY = 64_000  # room for 2,000 characters, however they are escaped
MAX_BODY_WITH_PICTURES = 14_000_000  # a photo of 10 MB, in base 64
Handler = Callable[[Request], Awaitable[Response]]


def routes(bound: Callable[[], str | None]) -> list[Route]:
    """`bound` gives the address that the server listens on."""
    threads = CapacityLimiter(2 * MAX_WAITING)  # more than can wait, so that some are always free to say "busy"

    async def solve(request: Request) -> Response:
        shared = is_shared(bound(), request.client and request.client.host, request.headers.get("host"))
        token = request.headers.get("authorization", "").partition(" ")[2].strip()
        if not (actor := await run_in_threadpool(identify, shared, token)):
            raise HTTPException(401, "send a token: Authorization: Bearer TOKEN", {"WWW-Authenticate": "Bearer"})
        record = await _record(request, MAX_BODY_WITH_PICTURES)
        try:
            pictures = from_base64(record.get("pictures") or [])
        except InputError as error:
            raise HTTPException(422, str(error)) from None
        text = _field({"text": ""} | record if pictures else record, "text")
        if len(text) > MAX_CHARACTERS:
            raise HTTPException(413, f"the text is over the limit of {MAX_CHARACTERS:,} characters")
        room = Classroom(open_store(), actor)
        return _json(await to_thread.run_sync(lambda: to_json(room.solve(text, pictures)), limiter=threads))

    return [_route("/api/solve", solve), _route("/api/session", _remember)]


async def _remember(request: Request) -> Response:
    """Put a fresh sign-in into a cookie that scripts can't read, so that it survives a reload."""
    if request.headers.get("content-type") != "application/json":  # which another site's form can't send
        raise HTTPException(415, "send application/json")
    token = _field(await _record(request, MAX_BODY), "token")
    if not await run_in_threadpool(identify, True, token):
        raise HTTPException(401, "that session has ended")
    response = _json({})
    response.set_cookie(COOKIE, token, httponly=True, samesite="strict", secure=is_secure(request))
    return response


def _route(path: str, handler: Handler) -> Route:
    async def answer(request: Request) -> Response:
        try:
            if request.method != "POST":  # Streamlit would answer a GET with its page
                raise HTTPException(405, "use POST", {"Allow": "POST"})
            return await handler(request)
        except HTTPException as error:
            return _json({"error": error.detail}, error.status_code, error.headers)
        except Busy:
            return _json({"error": "busy"}, 429, {"Retry-After": "2"})
        except StoreError:
            return _json({"error": "the database can't be reached"}, 503)

    return Route(path, answer, methods=["GET", "POST"])


async def _record(request: Request, limit: int) -> dict[str, Any]:
    """Only a body with pictures in it may be longer than MAX_BODY."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > (most := limit if b'"pictures"' in body[:MAX_BODY] else MAX_BODY):
            raise HTTPException(413, f"the body is over the limit of {most:,} bytes")
    try:
        record: Any = json.loads(body)
    except (ValueError, RecursionError):
        raise HTTPException(422, "the body is not JSON") from None
    return record if isinstance(record, dict) else {}


def _field(record: dict[str, Any], name: str) -> str:
    value = record.get(name)
    if not isinstance(value, str):
        raise HTTPException(422, f'expected an object with a string "{name}"')
    return value.encode(errors="replace").decode().replace("\0", " ")  # JSON can spell what no database takes


def _json(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(content, ensure_ascii=False), status, headers, "application/json")
