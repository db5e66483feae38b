import threading
from typing import Any

from django.core.management.base import BaseCommand

from casino.audit.history import order


class Command(BaseCommand):
    help = "Gives each new row its place in the feed, until stopped. `serve` runs this itself."

    def handle(self, **options: Any) -> None:
        order.keep_placing(threading.Event())
