"""Keeps open, on the event loop, a response that the stream's view has granted."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from django.db import Error

from casino.runtime.bridge import Message, Receive, Send
from casino.stream import frames, grants
from casino.stream.api import HANDED_OVER
from casino.stream.hub import Hub, Listener
from casino.tables.registry import game_named

HEARTBEAT_SECONDS = 5


class StreamHandover:
    def __init__(self, site: Callable[[Message, Receive, Send], Awaitable[None]]) -> None:
        self._site = site
        self._hub = Hub()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not scope["path"].endswith("/stream"):
            return await self._site(scope, receive, send)
        messages: list[Message] = []

        async def hold(message: Message) -> None:
            messages.append(message)

        await self._site(scope | {HANDED_OVER: True}, receive, hold)
        headers = dict(messages[0]["headers"]) if messages else {}
        if granted := headers.pop(grants.HEADER.encode(), None):
            headers.pop(b"content-length", None)
            await send(messages[0] | {"headers": list(headers.items())})
            grant = msgspec.json.decode(bytes.fromhex(granted.decode()), type=grants.Grant)
            return await self._stream(grant, receive, send)
        for message in messages:
            await send(message)
        return None

    async def _stream(self, grant: grants.Grant, receive: Receive, send: Send) -> None:
        async def write(text: bytes, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": text, "more_body": more})

        game, version = game_named(grant.game), grant.after
        # Without the database the stream ends, and the client resumes from its last id.
        with self._hub.listening(grant) as listener, suppress(Error):
            watcher = asyncio.create_task(_end_on_disconnect(listener, receive))
            try:
                await write(frames.OPENING)
                while not listener.ended:
                    listener.wake.clear()
                    if events := await self._hub.events_after(grant, version):
                        version = events[-1].stored.version
                        await write(frames.render(game, events, grant.viewer))
                    elif not await _woken(listener):
                        await write(frames.HEARTBEAT)
            finally:
                watcher.cancel()
        await write(b"", more=False)


async def _woken(listener: Listener) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            await listener.wake.wait()
    return listener.wake.is_set()


async def _end_on_disconnect(listener: Listener, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.end()
