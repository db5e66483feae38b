"""A thread for each enabled webhook, so that no receiver waits for another."""

import logging
import threading
import time
from contextlib import closing
from uuid import UUID

from django.db import Error, connection

from casino.operators.feed import delivering
from casino.operators.feed.models import Webhook
from casino.operators.feed.posting import WebhookClient
from ledger import sql

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.2
_LOOK_FOR_NEW_SECONDS = 0.5
_TIDY_SECONDS = 10
_RETRY_SECONDS = 2
# The session's, not a transaction's: it is held while posting, and freed if the process dies.
_LOCK = "SELECT pg_try_advisory_lock(hashtextextended(%s, 0))"
_UNLOCK = "SELECT pg_advisory_unlock(hashtextextended(%s, 0))"


def keep_sending(stopping: threading.Event) -> None:
    """Any number of machines may run this at once. Each webhook is served by one of them."""
    senders: dict[tuple[UUID, str], _Sender] = {}
    while not stopping.wait(_LOOK_FOR_NEW_SECONDS):
        try:
            enabled = set(Webhook.objects.filter(enabled=True).values_list("id", "url"))
        except Error:
            connection.close()
            continue
        senders = {key: sender for key, sender in senders.items() if sender.is_alive()}
        for key in senders.keys() - enabled:
            senders[key].stopping.set()
        for key in enabled - senders.keys():
            senders[key] = _Sender(*key)
            senders[key].start()
    for sender in senders.values():
        sender.stopping.set()


class _Sender(threading.Thread):
    def __init__(self, webhook_id: UUID, url: str) -> None:
        super().__init__(name=f"webhook {webhook_id}", daemon=True)
        self.stopping = threading.Event()
        self._webhook_id, self._url = webhook_id, url

    def run(self) -> None:
        """After any error it ends, and another is started."""
        try:
            if sql.run(_LOCK, (self.name,))[0][0]:
                try:
                    self._send()
                finally:
                    sql.run(_UNLOCK, (self.name,))
        except Webhook.DoesNotExist:
            pass  # it was removed
        except Error as error:
            logger.warning("Deliveries to %s are held up: %s", self.name, error)
        except Exception:
            logger.exception("Deliveries to %s failed.", self.name)
        finally:
            connection.close()
        self.stopping.wait(_RETRY_SECONDS)

    def _send(self) -> None:
        tidy_at = 0.0
        with closing(WebhookClient(self._url)) as client:
            while not self.stopping.is_set():
                if time.monotonic() > tidy_at:
                    delivering.forget_old_deliveries(self._webhook_id)
                    tidy_at = time.monotonic() + _TIDY_SECONDS
                if not delivering.deliver_some(self._webhook_id, client):
                    self.stopping.wait(_POLL_SECONDS)
