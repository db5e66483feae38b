"""Signs bodies and posts them to one receiver, several at a time. Needs no database."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx
import standardwebhooks

from casino.operators.feed import addresses
from casino.runtime import authorities
from games.core.refusals import Malformed

WINDOW = 16
TIMEOUT_SECONDS = 15

_CONNECT_SECONDS = 4
# After this long nothing more is begun, so that outcomes are recorded and changes are noticed.
_ROUND_SECONDS = 2
_RESOLVE_EVERY_SECONDS = 30
_MOST_ANSWER_BYTES = 64 * 1024
_OVERLOADED = (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.BAD_GATEWAY, httpx.codes.GATEWAY_TIMEOUT)
_LONGEST_WAIT_SECONDS = 24 * 3600


class Message(NamedTuple):
    delivery: int
    item_id: str
    body: bytes


class Outcome(NamedTuple):
    delivery: int
    accepted: bool
    text: str
    status: int | None = None
    retry_after: timedelta | None = None

    @property
    def gone(self) -> bool:
        """The receiver wants nothing more."""
        return self.status == httpx.codes.GONE

    @property
    def throttles(self) -> bool:
        """The receiver wants nothing for a while."""
        return self.status in _OVERLOADED or self.retry_after is not None


class WebhookClient:
    """Uses httpx's transport without its client, so it knows no proxy, redirect or cookie."""

    def __init__(self, url: str) -> None:
        self.address, self._url = url, httpx.URL(url)
        self._runner = asyncio.Runner()
        # A pool each: one pool of many connections looks through them all for every request.
        trust = authorities.tls_context()
        self._lines = [httpx.AsyncHTTPTransport(verify=trust) for _ in range(WINDOW)]
        self._targets: list[httpx.URL] = []
        self._resolved_at = 0.0

    def post(self, messages: Sequence[Message], secrets: Sequence[str]) -> list[Outcome]:
        """Begins them in order. It stops early if time is up, a windowful fail in a row, or the
        receiver asks it to."""
        problem = self._resolve() if secrets else "Its secret cannot be decrypted. Rotate it."
        if problem:
            return [Outcome(message.delivery, False, problem) for message in messages[:WINDOW]]
        signers = [standardwebhooks.Webhook(secret) for secret in secrets]
        return self._runner.run(self._post_all(deque(messages), signers))

    def close(self) -> None:
        for line in self._lines:
            self._runner.run(line.aclose())
        self._runner.close()

    def _resolve(self) -> str:
        """Returns what went wrong, if anything."""
        if not self._targets or time.monotonic() > self._resolved_at + _RESOLVE_EVERY_SECONDS:
            self._targets = []
            try:
                found = addresses.permitted_addresses(self._url)
            except Malformed as refusal:
                return refusal.detail
            except OSError:
                return "Its host name was not found."
            self._targets = [self._url.copy_with(host=address) for address in found]
            self._resolved_at = time.monotonic()
        return ""

    async def _post_all(
        self, messages: deque[Message], signers: list[standardwebhooks.Webhook]
    ) -> list[Outcome]:
        outcomes: list[Outcome] = []
        stop_at, failures = time.monotonic() + _ROUND_SECONDS, 0

        async def work(line: httpx.AsyncHTTPTransport) -> None:
            nonlocal failures, stop_at
            while messages and failures < WINDOW and time.monotonic() < stop_at:
                outcome = await self._post_one(line, messages.popleft(), signers)
                failures = 0 if outcome.accepted else failures + 1
                outcomes.append(outcome)
                if outcome.gone or outcome.throttles:
                    stop_at = 0

        await asyncio.gather(*map(work, self._lines[: len(messages)]))
        return outcomes

    async def _post_one(
        self,
        line: httpx.AsyncHTTPTransport,
        message: Message,
        signers: list[standardwebhooks.Webhook],
    ) -> Outcome:
        now = datetime.now(UTC)
        signatures = (one.sign(message.item_id, now, message.body) for one in signers)
        headers = {
            "host": self._url.netloc.decode(),
            "content-type": "application/json",
            "user-agent": "casino-back-office",
            "webhook-id": message.item_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
        }
        try:
            # For the whole exchange: httpx's own limits start again with each byte.
            async with asyncio.timeout(TIMEOUT_SECONDS):
                answer = await self._exchange(line, headers, message.body)
        except TimeoutError:
            return Outcome(message.delivery, False, f"No answer in {TIMEOUT_SECONDS} seconds.")
        except _Unreachable as why:
            return Outcome(message.delivery, False, f"Could not connect. {why}".strip()[:200])
        except (httpx.TransportError, OSError):
            return Outcome(message.delivery, False, "The connection broke before a whole answer.")
        status = answer.status_code
        if answer.is_success:
            return Outcome(message.delivery, True, f"HTTP {status}.", status)
        note = ": redirects are not followed" if httpx.codes.is_redirect(status) else ""
        return Outcome(message.delivery, False, f"HTTP {status}{note}.", status, _wait_in(answer))

    async def _exchange(
        self, line: httpx.AsyncHTTPTransport, headers: dict[str, str], body: bytes
    ) -> httpx.Response:
        # The certificate is checked against the name, though the connection is to an address.
        name = self._url.raw_host.decode()
        options = {"sni_hostname": name, "timeout": {"connect": _CONNECT_SECONDS}}
        why = ""
        for target in list(self._targets):
            request = httpx.Request(
                "POST", target, headers=headers, content=body, extensions=options
            )
            try:
                return await _drained(await line.handle_async_request(request))
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                why = str(error)
                self._targets.sort(key=target.__eq__)  # the others are tried first from now on
        raise _Unreachable(why)


class _Unreachable(Exception):
    pass


async def _drained(answer: httpx.Response) -> httpx.Response:
    """Reads a short answer to its end, so that the connection can be used again."""
    try:
        async for _ in answer.aiter_raw():
            if answer.num_bytes_downloaded > _MOST_ANSWER_BYTES:
                break
    finally:
        await answer.aclose()
    return answer


def _wait_in(answer: httpx.Response) -> timedelta | None:
    """`Retry-After`, which is a number of seconds or a date."""
    text = answer.headers.get("retry-after", "")
    try:
        if text.isdecimal():
            seconds = float(text)
        else:
            at = parsedate_to_datetime(text)
            seconds = at.replace(tzinfo=at.tzinfo or UTC).timestamp() - time.time()
    except (ValueError, OverflowError):
        return None
    return timedelta(seconds=min(max(seconds, 0), _LONGEST_WAIT_SECONDS))
