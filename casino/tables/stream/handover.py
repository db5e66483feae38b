"""Keeps open, on the event loop, a response that the stream's view has granted."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from django.db import Error

from casino.runtime.http.bridge import Message, Receive, Refusal, Send, hang_up
from casino.tables.registry import game_named
from casino.tables.stream import frames, grants
from casino.tables.stream.api import HANDED_OVER
from casino.tables.stream.hub import Hub
from casino.tables.stream.listeners import Listener

_LAST_WRITE_SECONDS = 1


class StreamHandover:
    def __init__(self, site: Callable[[Message, Receive, Send], Awaitable[None]]) -> None:
        self._site = site
        self.hub = Hub()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not scope["path"].endswith("/stream"):
            return await self._site(scope, receive, send)

        messages: list[Message] = []

        async def hold(message: Message) -> None:
            messages.append(message)

        await self._site(scope | {HANDED_OVER: True}, receive, hold)
        headers = dict(messages[0]["headers"]) if messages else {}
        if not (granted := headers.pop(grants.HEADER.encode(), None)):
            for message in messages:
                await send(message)
            return None
        headers.pop(b"content-length", None)
        grant = msgspec.json.decode(bytes.fromhex(granted.decode()), type=grants.Grant)
        try:
            with self.hub.listening(grant) as listener:
                await send(messages[0] | {"headers": list(headers.items())})
                opening = b"".join(message.get("body", b"") for message in messages[1:])
                await self._stream(listener, opening, receive, send)
        except Refusal as refusal:
            await refusal.send(send, [one for one in headers.items() if b"access-" in one[0]])
        return None

    async def _stream(
        self, listener: Listener, opening: bytes, receive: Receive, send: Send
    ) -> None:
        async def write(text: bytes, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": text, "more_body": more})
            listener.written_at = time.monotonic()

        loop = asyncio.get_running_loop()
        watch = asyncio.create_task(hang_up(receive))
        watch.add_done_callback(lambda _: listener.end())
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as limit:
                listener.on_end = lambda: limit.reschedule(loop.time() + _LAST_WRITE_SECONDS)
                try:
                    await write(opening)
                    # Without the database the stream may end. The client resumes from its last id.
                    with suppress(Error):
                        pass_on = _tell_the_end if listener.grant.ticket_id else self._pass_on
                        await pass_on(listener, write)
                    await write(b"", more=False)
                finally:
                    listener.ended = True
                    watch.cancel()

    async def _pass_on(self, listener: Listener, write: Callable[[bytes], Awaitable[None]]) -> None:
        grant, tables = listener.grant, self.hub.tables
        version, woken, wants_events = grant.after, False, grant.subject is grants.Subject.EVENTS
        while not listener.ended:
            listener.wake.clear()
            news, listener.outbox = b"".join(listener.outbox), []
            if wants_events and (events := await tables.events_after(grant, version)):
                version = events[-1].stored.version
                news = frames.render(game_named(grant.game), events, grant.viewer)
            if news or woken:
                await write(news or frames.HEARTBEAT)
            woken = not news and await listener.wake.wait()


async def _tell_the_end(listener: Listener, write: Callable[[bytes], Awaitable[None]]) -> None:
    """A ticket changes once."""
    while await listener.wake.wait() and not listener.ended:
        listener.wake.clear()
        if listener.outbox:
            await write(listener.outbox[0])
            return
        await write(frames.HEARTBEAT)
