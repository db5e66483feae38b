"""Takes out of play every card that a backup holds: the site may have shown them since."""

from functools import partial
from uuid import UUID

from casino.tables import execution
from casino.tables.models import Table
from casino.tables.registry import game_named
from games.core.actors import SYSTEM
from games.core.commands import Close, Open, Recommit, Void
from games.core.table import Status


def retire_all_cards(reason: str) -> None:
    for table_id in Table.objects.order_by("id").values_list("id", flat=True):
        _retire_cards(table_id, reason)


def _retire_cards(table_id: UUID, reason: str) -> None:
    """Only an open table opens again. A paused one ends closed, for a manager to open."""
    # Its deadline has surely passed, and applying it would deal or score the old cards.
    give = partial(execution.execute, table_id, actor=SYSTEM, ahead_of_deadline=True)
    table = Table.objects.get(id=table_id)
    before = state = table.state
    if game_named(table.game).summary(state).running:
        state = give(Void(reason)).state
    if state.status is not Status.CLOSED:
        give(Close(reason))
    give(Recommit(reason))
    if before.status is Status.OPEN:
        give(Open(reason))
