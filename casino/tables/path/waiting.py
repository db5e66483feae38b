"""Orders that meet at one table go down the command path together."""

from collections.abc import Sequence
from itertools import takewhile
from uuid import UUID

from casino.runtime.http.queueing import Overloaded
from casino.tables import execution
from casino.tables.path import timings
from casino.tables.path.orders import Order
from ledger.failures import failure_of


def carry_out_in_order(table_id: UUID, orders: Sequence[Order]) -> None:
    """Gives each its outcome, which is Overloaded for one that was never begun."""
    try:
        _in_batches(table_id, orders)
    except Exception as error:
        for order in orders:
            order.outcome = order.outcome or error
    for order in orders:
        timings.report_order(order)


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
