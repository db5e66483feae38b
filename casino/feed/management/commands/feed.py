import threading
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from casino.audit.history import order
from casino.feed import senders


class Command(BaseCommand):
    help = "Gives new rows their places and delivers webhooks, until stopped. `serve` runs it."

    def handle(self, **options: Any) -> None:
        stopping = threading.Event()

        def send() -> None:
            try:
                senders.keep_sending(stopping)
            finally:
                stopping.set()

        threading.Thread(target=send, name="webhooks", daemon=True).start()
        order.keep_placing(stopping)
        raise CommandError("Webhooks have stopped, for the reason above.")
