import threading
from typing import Any

from celery import shared_task
from celery.signals import worker_ready
from django.conf import settings

from casino.tables import deadlines, heartbeats, starts
from casino.tables.storage import keyframes


@worker_ready.connect
def _note_the_software(**_: Any) -> None:
    threading.Thread(target=starts.keep_noting, args=[threading.Event()], daemon=True).start()


@shared_task
def sweep_deadlines() -> None:
    """Closes betting, times out turns, drops absent players, starts next deals and tiebreakers."""
    heartbeats.beat(heartbeats.Process.WORKER)
    deadlines.keep_for(settings.CASINO_SWEEP_SECONDS)


@shared_task
def make_keyframes() -> None:
    """Often, since a crowded table is thousands of events further on in a few seconds."""
    keyframes.catch_up()
