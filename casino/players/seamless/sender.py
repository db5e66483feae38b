"""The thread that empties the outbox. Calls wait on an event loop, so none holds up another."""

import asyncio
import logging
import threading
import time
from concurrent.futures import Future

from django.db import Error, connection

from casino.players.seamless import debits, hub88, outbox
from casino.players.seamless.models import WalletLink
from casino.players.seamless.movements import Movement
from ledger import sql

logger = logging.getLogger(__name__)

_BUSY_SECONDS, _IDLE_SECONDS, _ASIDE_SECONDS = 0.05, 0.2, 1
_OVERDUE_EVERY_SECONDS = 1
# The session's, so it is freed if the process dies.
_LOCK = "SELECT pg_try_advisory_lock(hashtextextended('seamless outbox', 0))"
_UNLOCK = "SELECT pg_advisory_unlock(hashtextextended('seamless outbox', 0))"


def keep_sending(stopping: threading.Event) -> None:
    """Any number of machines may run this at once. One of them sends, and the rest stand by."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="wallet calls", daemon=True).start()
    while not stopping.wait(_ASIDE_SECONDS):
        try:
            if WalletLink.objects.exists() and sql.run(_LOCK)[0][0]:
                try:
                    _send(loop, stopping)
                finally:
                    sql.run(_UNLOCK)  # or it would go back to the pool with its session
        except Error as error:
            logger.warning("The outbox is held up: %s", error)
            connection.close()
        except Exception:
            logger.exception("The outbox failed.")
            connection.close()
    asyncio.run_coroutine_threadsafe(hub88.hang_up(), loop).result()


def _send(loop: asyncio.AbstractEventLoop, stopping: threading.Event) -> None:
    under_way: dict[Future[outbox.Result], Movement] = {}
    looked_at = 0.0
    while not stopping.wait(_BUSY_SECONDS if under_way else _IDLE_SECONDS):
        if time.monotonic() > looked_at + _OVERDUE_EVERY_SECONDS:
            debits.give_up_overdue()
            looked_at = time.monotonic()
        answered = [call for call in under_way if call.done()]
        outbox.record([call.result() for call in answered])
        for call in answered:
            del under_way[call]
        for one in outbox.due(under_way.values()):
            under_way[asyncio.run_coroutine_threadsafe(outbox.send(one), loop)] = one.movement
