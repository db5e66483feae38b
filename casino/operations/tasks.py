"""Celery imports this in each worker, which must store its own timings."""

import threading
from typing import Any

from celery.signals import worker_ready

from casino.operations import histograms


@worker_ready.connect
def start_storing_timings(**_: Any) -> None:
    threading.Thread(target=histograms.keep_storing, args=[threading.Event()], daemon=True).start()
