"""The lightest of HTTP clients, since it shares its cores with the server."""

import asyncio
import json
import re
import time
from collections.abc import Sequence
from datetime import datetime
from uuid import uuid4


def request(method: str, route: str, token: str, body: object = None) -> bytes:
    text = "" if body is None else json.dumps(body)
    return (
        f"{method} {route} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        f"Idempotency-Key: {uuid4()}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(text)}\r\n\r\n{text}"
    ).encode()


async def send_in_turn(port: int, requests: Sequence[bytes], pause_seconds: float = 0) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for one in requests:
        writer.write(one)
        length = re.search(rb"content-length: (\d+)", await _accepted(reader))
        await reader.readexactly(int(length[1]) if length else 0)
        await asyncio.sleep(pause_seconds)
    writer.close()


async def open_stream(
    port: int, opening: bytes
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(opening)
    await _accepted(reader)
    return reader, writer


async def delays(reader: asyncio.StreamReader, events: int) -> list[float]:
    """Seconds from each event's own time, read before its commit, to its arrival here."""
    heard = []
    while len(heard) < events:
        if at := re.search(rb'"at":"([^"]+)"', await reader.readuntil(b"\n\n")):
            heard.append(time.time() - datetime.fromisoformat(at[1].decode()).timestamp())
    return heard


async def _accepted(reader: asyncio.StreamReader) -> bytes:
    head = await reader.readuntil(b"\r\n\r\n")
    if not head.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(head.decode())
    return head
