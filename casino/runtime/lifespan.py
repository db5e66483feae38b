"""Work that goes on for as long as a web process does."""

import asyncio
import threading
from collections.abc import Callable

from casino.runtime.bridge import Receive, Send

FINISH_SECONDS = 1


async def run_for_lifespan(
    work: Callable[[threading.Event], None], receive: Receive, send: Send
) -> None:
    """Answer ASGI's lifespan events, running `work` in a thread until its event is set."""
    stopping = threading.Event()
    thread = threading.Thread(target=work, args=[stopping], daemon=True)
    await receive()
    thread.start()
    try:
        await send({"type": "lifespan.startup.complete"})
        await receive()
    finally:
        stopping.set()
    await asyncio.to_thread(thread.join, FINISH_SECONDS)
    await send({"type": "lifespan.shutdown.complete"})
