"""Orders that meet at one table, in one process, go down the command path together.

The first to come carries out its own at once. Those that arrive meanwhile wait, with no connection
to the database, and the first of them then carries out all that can share a commit with it.
"""

import threading
import time
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import connection

from casino.runtime.gate import Overloaded, Visit, current_visit
from casino.tables import execution, timings
from casino.tables.orders import Order

_MOST_WAITING = 128
_LONGEST_WAIT_SECONDS = 1.9  # from the request's arrival
_LEAST_WAIT_SECONDS = 0.3


@dataclass(eq=False)
class _Place:
    order: Order
    visit: Visit | None
    called: threading.Event = field(default_factory=threading.Event)


_lock = threading.Lock()
# A table has a line while somebody is at work on it. That one's orders are no longer in it.
_lines: dict[UUID, list[_Place]] = {}


def submit(table_id: UUID, order: Order) -> Any:
    """The order's result, once it has committed. Raises Overloaded if it was never begun."""
    with timings.timing(order.command.action):
        if connection.in_atomic_block:  # the caller's transaction is no place for others' orders
            execution.carry_out(table_id, [order])
            return order.result()
        place = _Place(order, current_visit.get())
        order.arrived = place.visit.arrived if place.visit else None
        if _join(table_id, place):
            _wait(table_id, place)
        if order.outcome is None:
            _lead(table_id, place)
        return order.result()


def _join(table_id: UUID, place: _Place) -> bool:
    """Returns whether there is anybody to wait for."""
    with _lock:
        if (line := _lines.get(table_id)) is None:
            _lines[table_id] = []
            return False
        if len(line) >= _MOST_WAITING:
            raise Overloaded
        line.append(place)
        return True


def _wait(table_id: UUID, place: _Place) -> None:
    connection.close()
    if place.visit:
        place.visit.step_aside()
    waited = time.monotonic() - place.visit.arrived if place.visit else 0
    if place.called.wait(max(_LONGEST_WAIT_SECONDS - waited, _LEAST_WAIT_SECONDS)):
        return
    with _lock:
        if place in (line := _lines.get(table_id, [])):
            line.remove(place)
            raise Overloaded
    place.called.wait()  # it has been begun, and the database's own limits end that


def _lead(table_id: UUID, first: _Place) -> None:
    places = [first, *_companions(table_id, first)]
    for place in places:
        if place.visit and place.visit.gone:
            place.order.outcome = Overloaded()
    failure: Exception = Overloaded()
    try:
        execution.carry_out(table_id, [place.order for place in places])
    except Exception as error:
        failure = error
    finally:
        with _lock:
            if line := _lines[table_id]:
                line.pop(0).called.set()
            else:
                del _lines[table_id]
        for place in places:
            place.order.outcome = place.order.outcome or failure
            place.called.set()


def _companions(table_id: UUID, first: _Place) -> list[_Place]:
    """One order for each player, and none from behind an order that must go alone."""
    taken, players = [], {first.order.actor.id}
    with _lock:
        line = _lines[table_id]
        for place in line if first.order.command.shares_commit else ():
            if not place.order.command.shares_commit:
                break
            if place.order.actor.id not in players:
                players.add(place.order.actor.id)
                taken.append(place)
        line[:] = [place for place in line if place not in taken]
    return taken
