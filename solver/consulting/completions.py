"""One chat completion from a language model's server, within a deadline."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import httpx2
import openai

from solver.consulting.endpoint import Endpoint, EndpointFault, FaultCode
from solver.consulting.prompt import REPLY_SCHEMA, Messages
from solver.errors import InputError

CALLS_AT_ONCE = 4
MAX_REPLY_TOKENS = 4000  # room for a model that thinks before it answers
OPTIONS_REFUSED = (400, 415, 422, 500, 501)  # what servers say to a request option that they lack
STATUS_FAULTS: dict[int, FaultCode] = {401: "denied", 403: "denied", 408: "slow", 429: "limited", 504: "slow"}
SENT_HEADERS = {"accept", "accept-encoding", "authorization", "content-length", "content-type", "host", "user-agent"}

_callers = ThreadPoolExecutor(CALLS_AT_ONCE, "language-model")
_takes_no_options: set[tuple[Endpoint, str]] = set()  # by schema, since a server may take one and refuse another


def complete(
    endpoint: Endpoint, deadline: float, messages: Messages, temperature: float, schema: dict[str, Any] = REPLY_SCHEMA
) -> str:
    """The reply's text. `deadline` is a `time.monotonic()`. Raises EndpointFault."""
    try:
        endpoint.check()  # with no address, the library would choose one of its own
    except InputError:
        raise EndpointFault("settings") from None
    options = {
        "temperature": temperature,
        "max_tokens": MAX_REPLY_TOKENS,
        "response_format": {"type": "json_schema", "json_schema": schema},
    }
    return _callers.submit(asyncio.run, _in_time(endpoint, deadline, messages, options)).result()


async def _in_time(endpoint: Endpoint, deadline: float, messages: Messages, options: dict[str, Any]) -> str:
    """The library's own timeout is for each read, so a server that trickles would never meet it."""
    code: FaultCode
    try:
        async with asyncio.timeout(deadline - time.monotonic()), _client(endpoint) as client:
            reply = await _request(client, endpoint, messages, options)
        if isinstance(text := reply.choices[0].message.content, str):
            return text
        code = "nonsense"
    except (TimeoutError, openai.APITimeoutError):
        code = "slow"
    except openai.APIStatusError as error:
        code = STATUS_FAULTS.get(error.status_code, "down" if error.status_code >= 500 else "rejected")
        if error.status_code in OPTIONS_REFUSED and any(isinstance(sent["content"], list) for sent in messages):
            code = "blind"
    except (openai.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL):
        code = "down"
    except (openai.OpenAIError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        code = "nonsense"  # the library hands on whatever body it got, in any shape
    raise EndpointFault(code)


async def _request(client: openai.AsyncOpenAI, endpoint: Endpoint, messages: Messages, options: dict[str, Any]) -> Any:
    """With structured output, or without it and the other options if the server won't have them."""
    plain: dict[str, Any] = {"model": endpoint.model, "messages": messages}
    asking_for = endpoint, options["response_format"]["json_schema"]["name"]
    if asking_for not in _takes_no_options:
        try:
            return await client.chat.completions.create(**plain, **options)
        except openai.APIStatusError as error:
            if error.status_code not in OPTIONS_REFUSED:
                raise
    reply = await client.chat.completions.create(**plain)
    _takes_no_options.add(asking_for)
    return reply


def _client(endpoint: Endpoint) -> openai.AsyncOpenAI:
    """Nothing may lead the text elsewhere: no redirect, and a proxy only where it can't read what it carries."""
    key = endpoint.key or "none"  # with no key, the library would send the one in OPENAI_API_KEY

    async def keep_own_headers(request: httpx2.Request) -> None:
        for name in set(request.headers) - SENT_HEADERS:  # the library adds this machine's details, and OPENAI_* values
            del request.headers[name]
        request.headers["authorization"] = f"Bearer {key}"

    transport = httpx2.AsyncClient(
        follow_redirects=False, trust_env=endpoint.url.startswith("https:"), event_hooks={"request": [keep_own_headers]}
    )
    # With a timeout of its own, the library would give up after ten minutes, whatever the deadline.
    return openai.AsyncOpenAI(base_url=endpoint.url, api_key=key, max_retries=0, timeout=None, http_client=transport)
