"""Posts JSON to one host, at those of its addresses that are permitted. Needs no database."""

import asyncio
import time
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import aiohttp
import httpx
import yarl

from casino.runtime import authorities
from casino.runtime.outbound import addresses
from games.core.refusals import Malformed

_CONNECT_SECONDS = 4
# Many servers close an idle connection after 5 seconds, and a request sent just then is lost.
_KEEP_ALIVE_SECONDS = 4
_RESOLVE_EVERY_SECONDS = 30
_MOST_ANSWER_BYTES = 64 * 1024


class NoAnswer(Exception):
    """Its text is a sentence. The request may have been carried out all the same."""


class Answer(NamedTuple):
    """A `body` that is too long is cut short."""

    status: int
    headers: Mapping[str, str]
    body: bytes


class Endpoint:
    """For one event loop. It knows no proxy, redirect or cookie.

    It uses aiohttp, which takes a quarter of httpx's processor time for a request.
    """

    def __init__(self, url: str) -> None:
        self._url = httpx.URL(url)
        self._open: aiohttp.ClientSession | None = None
        self._hosts: list[str] = []
        self._resolved_at = 0.0
        self._resolving: asyncio.Future[list[str]] | None = None

    async def post(
        self, body: bytes, headers: dict[str, str], *, seconds: float, below: str = ""
    ) -> Answer:
        """`below` is added to the path. `seconds` is for the whole exchange."""
        try:
            async with asyncio.timeout(seconds):
                return await self._exchange(body, headers, below)
        except TimeoutError:
            raise NoAnswer(f"No answer in {seconds:g} seconds.") from None
        except (aiohttp.ClientError, OSError):
            raise NoAnswer("The connection broke before a whole answer.") from None

    async def close(self) -> None:
        if self._open:
            await self._open.close()
        self._open = None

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

    async def _exchange(self, body: bytes, headers: dict[str, str], below: str) -> Answer:
        url, why = self._url, ""
        for host in await self._resolved():
            try:
                async with self._session().post(
                    _target(url, host, below),
                    data=body,
                    headers=headers,
                    allow_redirects=False,
                    # The certificate is checked against the name, not the address connected to.
                    server_hostname=url.raw_host.decode() if url.scheme == "https" else None,
                ) as response:
                    return Answer(response.status, response.headers, await _read(response))
            except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
                why = str(error.__cause__ or "")
                self._hosts.sort(key=host.__eq__)  # the others are tried first from now on
        raise NoAnswer(f"Could not connect. {why}".strip()[:200])

    def _session(self) -> aiohttp.ClientSession:
        self._open = self._open or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                ssl=self._url.scheme == "http" or authorities.tls_context(),
                limit=0,
                keepalive_timeout=_KEEP_ALIVE_SECONDS,
            ),
            headers={
                "host": self._url.netloc.decode(),
                "accept-encoding": "identity",
                "content-type": "application/json",
                "user-agent": "casino-back-office",
            },
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(sock_connect=_CONNECT_SECONDS),
            auto_decompress=False,
        )
        return self._open


@lru_cache(maxsize=1024)
def _target(url: httpx.URL, host: str, below: str) -> yarl.URL:
    path = {"path": f"{url.path.rstrip('/')}/{below}"} if below else {}
    return yarl.URL(str(url.copy_with(host=host, **path)), encoded=True)


async def _read(response: aiohttp.ClientResponse) -> bytes:
    """A short answer is read to its end, so that the connection can be used again."""
    body = b""
    async for piece in response.content.iter_any():
        if len(body := body + piece) > _MOST_ANSWER_BYTES:
            break
    return body
