"""Tells whoever listens how long commands took, and how late deadlines and streams were."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic

from django.db import connection, transaction
from django.dispatch import Signal

from casino.runtime.http.errands import Errand
from casino.runtime.http.queueing import Overloaded
from casino.tables.path.orders import Order
from games.core.refusals import Rejection

command_ended = Signal()  # with action, outcome and seconds
deadline_applied = Signal()  # with late_seconds
frames_sent = Signal()  # with late_seconds


@contextmanager
def timing(action: str) -> Iterator[None]:
    """Runs until the refusal, or until the commit, which may come after the block."""
    started = monotonic()
    try:
        yield
    except Rejection:
        _report(action, "refused", started)
        raise
    if connection.in_atomic_block:
        transaction.on_commit(lambda: _report(action, "accepted", started))
    else:
        _report(action, "accepted", started)  # `on_commit` would take a connection from the pool


def report_order(order: Order) -> None:
    """From when it arrived. A retry's first attempt was counted, and a fault is not."""
    action, started = order.command.action, order.arrived or monotonic()
    if isinstance(order.outcome, Errand):
        return  # it comes again
    if isinstance(order.outcome, Rejection):
        _report(action, "refused", started)
    elif isinstance(order.outcome, Overloaded):
        _report(action, "overloaded", started)
    elif not (order.is_retry or isinstance(order.outcome, Exception)):
        _report(action, "accepted", started)


def _report(action: str, outcome: str, started: float) -> None:
    command_ended.send(None, action=action, outcome=outcome, seconds=monotonic() - started)


def report_lateness(late: timedelta) -> None:
    transaction.on_commit(lambda: deadline_applied.send(None, late_seconds=late.total_seconds()))


def report_stream_lag(seconds: float) -> None:
    frames_sent.send(None, late_seconds=seconds)
