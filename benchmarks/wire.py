"""The lightest of HTTP clients, since it shares its cores with the server."""

import asyncio
import json
import re
import time
from collections.abc import Sequence
from datetime import datetime
from uuid import uuid4

_LENGTH = re.compile(rb"content-length: (\d+)")
_VERSION = re.compile(rb"id: (\d+)")


def request(method: str, route: str, token: str, body: object = None, headers: str = "") -> bytes:
    text = "" if body is None else json.dumps(body)
    bearer = token and f"Authorization: Bearer {token}\r\n"
    return (
        f"{method} {route} HTTP/1.1\r\nHost: 127.0.0.1\r\n{bearer}{headers}"
        "Prefer: return=minimal\r\n"
        f"Idempotency-Key: {uuid4()}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(text)}\r\n\r\n{text}"
    ).encode()


class Line:
    """One connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer, self.last_head = reader, writer, b""

    @classmethod
    async def to(cls, port: int) -> "Line":
        return cls(*await asyncio.open_connection("127.0.0.1", port, limit=1 << 20))

    async def send(self, request: bytes) -> tuple[int, bytes]:
        self.last_head = head = await self._head(request)
        if head[9:12] == b"304":
            return 304, b""
        if length := _LENGTH.search(head):
            return int(head[9:12]), await self._reader.readexactly(int(length[1]))
        return int(head[9:12]), await self._reader.readuntil(b"0\r\n\r\n")

    async def open_stream(self, request: bytes) -> None:
        if not (head := await self._head(request)).startswith(b"HTTP/1.1 200"):
            raise RuntimeError(head.decode())

    async def next_message(self) -> bytes:
        return await self._reader.readuntil(b"\n\n")

    def close(self) -> None:
        self._writer.close()

    async def _head(self, request: bytes) -> bytes:
        self._writer.write(request)
        return await self._reader.readuntil(b"\r\n\r\n")


def version_in(message: bytes) -> int | None:
    found = _VERSION.search(message, 0, 64)
    return found and int(found[1])


async def once(port: int, request: bytes) -> tuple[int, bytes]:
    line = await Line.to(port)
    try:
        return await line.send(request)
    finally:
        line.close()


async def send_in_turn(port: int, requests: Sequence[bytes], pause_seconds: float = 0) -> None:
    line = await Line.to(port)
    for one in requests:
        status, body = await line.send(one)
        if status != 200:
            raise RuntimeError(body.decode())
        if pause_seconds:
            await asyncio.sleep(pause_seconds)
    line.close()


async def delays(stream: Line, events: int) -> list[float]:
    """Seconds from each event's own time, read before its commit, to its arrival here."""
    heard = []
    while len(heard) < events:
        if at := re.search(rb'"at":"([^"]+)"', await stream.next_message()):
            heard.append(time.time() - datetime.fromisoformat(at[1].decode()).timestamp())
    return heard
