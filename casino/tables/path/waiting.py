"""Orders that wait at the same moment go down the command path together."""

import logging
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from uuid import UUID

from casino.runtime.http.queueing import Overloaded
from casino.tables import execution
from casino.tables.path import timings
from casino.tables.path.orders import Order
from ledger.failures import failure_of

logger = logging.getLogger(__name__)


def carry_out_in_order(table_id: UUID, orders: Sequence[Order]) -> None:
    """Gives each its outcome, which is Overloaded for one that was never begun."""
    try:
        _in_batches(table_id, orders)
    except Exception as error:
        for order in orders:
            order.outcome = order.outcome or error
    for order in orders:
        timings.report_order(order)


def carry_out_at_once(orders: Sequence[tuple[UUID, Order]]) -> None:
    """Moves of cards at any tables. One that is left with no outcome must go by its own table."""
    firsts: dict[str, Order] = {}
    for table_id, order in orders:
        if order.command.moves_only_cards and order.is_wanted():
            firsts.setdefault(str(table_id), order)
    # A key's lock would not keep two orders of one transaction apart.
    keys = Counter(order.key.lock_name for order in firsts.values() if order.key)
    apart = {id: one for id, one in firsts.items() if not one.key or keys[one.key.lock_name] == 1}
    if apart:
        execution.carry_out_together(apart)
    for order in apart.values():
        if order.outcome is not None:
            timings.report_order(order)


def find_debits(table_id: UUID, orders: Sequence[Order]) -> None:
    """One that is left with no outcome must go by the table's own queue."""
    try:
        execution.find_debits(table_id, orders)
    except Exception:
        logger.warning("Wagers go by their table's queue, after a fault.", exc_info=True)


def _in_batches(table_id: UUID, orders: Sequence[Order]) -> None:
    while waiting := [order for order in orders if order.outcome is None]:
        for order in (batch := _sharing_a_commit(waiting)):
            if not order.is_wanted():
                order.outcome = Overloaded()
        try:
            execution.carry_out(table_id, batch)
        except Exception as error:
            if failure_of(error):
                raise  # those behind would fare no better
            for order in batch:
                order.outcome = order.outcome or error


def _sharing_a_commit(line: Sequence[Order]) -> list[Order]:
    """One order for each player, and none from behind an order that must go alone."""
    by_player: dict[str | None, Order] = {}
    for order in takewhile(lambda order: order.command.shares_commit, line):
        by_player.setdefault(order.actor.id, order)
    return list(by_player.values()) or [line[0]]
