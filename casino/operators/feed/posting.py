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

from casino.runtime.outbound.endpoint import Answer, Endpoint, NoAnswer

WINDOW = 16
TIMEOUT_SECONDS = 15

# After this long nothing more is begun, so that outcomes are recorded and changes are noticed.
_ROUND_SECONDS = 2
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
    def __init__(self, url: str) -> None:
        self.address, self._endpoint, self._runner = url, Endpoint(url), asyncio.Runner()

    def post(self, messages: Sequence[Message], secrets: Sequence[str]) -> list[Outcome]:
        """Begins them in order. It stops early if time is up, a windowful fail in a row, or the
        receiver asks it to."""
        if not secrets:
            problem = "Its secret cannot be decrypted. Rotate it."
            return [Outcome(message.delivery, False, problem) for message in messages[:WINDOW]]
        signers = [standardwebhooks.Webhook(secret) for secret in secrets]
        return self._runner.run(self._post_all(deque(messages), signers))

    def close(self) -> None:
        self._runner.run(self._endpoint.close())
        self._runner.close()

    async def _post_all(
        self, messages: deque[Message], signers: list[standardwebhooks.Webhook]
    ) -> list[Outcome]:
        outcomes: list[Outcome] = []
        stop_at, failures = time.monotonic() + _ROUND_SECONDS, 0

        async def work() -> None:
            nonlocal failures, stop_at
            while messages and failures < WINDOW and time.monotonic() < stop_at:
                outcome = await self._post_one(messages.popleft(), signers)
                failures = 0 if outcome.accepted else failures + 1
                outcomes.append(outcome)
                if outcome.gone or outcome.throttles:
                    stop_at = 0

        await asyncio.gather(*(work() for _ in range(WINDOW)))
        return outcomes

    async def _post_one(self, message: Message, signers: list[standardwebhooks.Webhook]) -> Outcome:
        now = datetime.now(UTC)
        signatures = (one.sign(message.item_id, now, message.body) for one in signers)
        headers = {
            "webhook-id": message.item_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
        }
        try:
            answer = await self._endpoint.post(message.body, headers, seconds=TIMEOUT_SECONDS)
        except NoAnswer as why:
            return Outcome(message.delivery, False, str(why))
        status = answer.status
        if httpx.codes.is_success(status):
            return Outcome(message.delivery, True, f"HTTP {status}.", status)
        note = ": redirects are not followed" if httpx.codes.is_redirect(status) else ""
        return Outcome(message.delivery, False, f"HTTP {status}{note}.", status, _wait_in(answer))


def _wait_in(answer: Answer) -> timedelta | None:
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
