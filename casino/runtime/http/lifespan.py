"""Work that goes on for as long as a web process does."""

import asyncio
import signal
import threading
from collections.abc import Callable, Sequence
from types import FrameType

from casino.runtime.http.bridge import Receive, Send

FINISH_SECONDS = 1


def when_told_to_stop(callback: Callable[[], None]) -> None:
    """ASGI tells of a shutdown only once every response has ended, which no stream does unasked."""
    loop, servers_own = asyncio.get_running_loop(), signal.getsignal(signal.SIGTERM)

    def tell_both(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        servers_own(number, frame)  # type: ignore[misc, operator]

    if callable(servers_own) and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, tell_both)


async def run_for_lifespan(
    work: Sequence[Callable[[threading.Event], None]], receive: Receive, send: Send
) -> None:
    """Answer ASGI's lifespan events, running each job in a thread until its event is set."""
    stopping = threading.Event()
    threads = [threading.Thread(target=job, args=[stopping], daemon=True) for job in work]
    await receive()
    for thread in threads:
        thread.start()
    try:
        await send({"type": "lifespan.startup.complete"})
        await receive()
    finally:
        stopping.set()
    for thread in threads:
        await asyncio.to_thread(thread.join, FINISH_SECONDS)
    await send({"type": "lifespan.shutdown.complete"})
