"""Posts JSON to one host, at those of its addresses that are permitted. Needs no database."""

import asyncio
import time
from typing import NamedTuple

import httpx

from casino.runtime import authorities
from casino.runtime.outbound import addresses
from games.core.refusals import Malformed

_CONNECT_SECONDS = 4
_RESOLVE_EVERY_SECONDS = 30
_MOST_ANSWER_BYTES = 64 * 1024


class NoAnswer(Exception):
    """Its text is a sentence. The request may have been carried out all the same."""


class Answer(NamedTuple):
    """A `body` that is too long is cut short."""

    status: int
    headers: httpx.Headers
    body: bytes


class Endpoint:
    """For one event loop. With httpx's transport alone, it knows no proxy, redirect or cookie."""

    def __init__(self, url: str) -> None:
        self._url, self._trust = httpx.URL(url), authorities.tls_context()
        # A pool each: one pool of many connections looks through them all for every request.
        self._idle: list[httpx.AsyncHTTPTransport] = []
        self._hosts: list[str] = []
        self._resolved_at = 0.0
        self._resolving: asyncio.Future[list[str]] | None = None

    async def post(
        self, body: bytes, headers: dict[str, str], *, seconds: float, below: str = ""
    ) -> Answer:
        """`below` is added to the path. `seconds` is for the whole exchange."""
        line = self._idle.pop() if self._idle else httpx.AsyncHTTPTransport(verify=self._trust)
        try:
            # httpx's own limits start again with each byte.
            async with asyncio.timeout(seconds):
                return await self._exchange(line, body, headers, below)
        except TimeoutError:
            raise NoAnswer(f"No answer in {seconds:g} seconds.") from None
        except (httpx.TransportError, OSError):
            raise NoAnswer("The connection broke before a whole answer.") from None
        finally:
            self._idle.append(line)

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().aclose()

    async def _resolved(self) -> list[str]:
        if not self._hosts or time.monotonic() > self._resolved_at + _RESOLVE_EVERY_SECONDS:
            self._hosts = []
            # One look-up at a time, which outlives those who give up on it. A thread cannot be
            # stopped, and a name server that stalls must not get those that other hosts need.
            if self._resolving is None or self._resolving.done():
                look_up = asyncio.to_thread(addresses.permitted_addresses, self._url)
                self._resolving = asyncio.ensure_future(look_up)
            try:
                self._hosts = await asyncio.shield(self._resolving)
            except Malformed as refusal:
                raise NoAnswer(refusal.detail) from None
            except OSError:
                raise NoAnswer("Its host name was not found.") from None
            self._resolved_at = time.monotonic()
        return list(self._hosts)

    async def _exchange(
        self, line: httpx.AsyncHTTPTransport, body: bytes, headers: dict[str, str], below: str
    ) -> Answer:
        url, why = self._url, ""
        path = {"path": f"{url.path.rstrip('/')}/{below}"} if below else {}
        headers = headers | {
            "host": url.netloc.decode(),
            "content-type": "application/json",
            "user-agent": "casino-back-office",
        }
        # The certificate is checked against the name, though the connection is to an address.
        options = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": _CONNECT_SECONDS}}
        for host in await self._resolved():
            target = url.copy_with(host=host, **path)
            request = httpx.Request(
                "POST", target, headers=headers, content=body, extensions=options
            )
            try:
                return await _read(await line.handle_async_request(request))
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                why = str(error)
                self._hosts.sort(key=host.__eq__)  # the others are tried first from now on
        raise NoAnswer(f"Could not connect. {why}".strip()[:200])


async def _read(response: httpx.Response) -> Answer:
    """A short answer is read to its end, so that the connection can be used again."""
    body = b""
    try:
        async for piece in response.aiter_raw():
            if len(body := body + piece) > _MOST_ANSWER_BYTES:
                break
    finally:
        await response.aclose()
    return Answer(response.status_code, response.headers, body)
