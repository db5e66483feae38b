"""Takes out of play cards that may have been seen since a backup, or whose key is lost."""

from functools import partial
from uuid import UUID

from casino.runtime.encryption import Undecryptable
from casino.tables import execution, snapshots
from casino.tables.models import Table
from casino.tables.registry import game_named
from casino.tables.vault import DatabaseVault
from games.core.actors import SYSTEM
from games.core.commands import Close, Open, Recommit, Void
from games.core.table import Status
from ledger import sql


def retire_all_cards(reason: str) -> None:
    for table_id in Table.objects.order_by("id").values_list("id", flat=True):
        _retire_cards(table_id, reason)


def retire_unreadable_cards(reason: str) -> list[Table]:
    """Returns the tables whose shuffles were kept under another key."""
    tables = Table.objects.order_by("id")
    lost = [table for table in tables if _hands_are_lost(table) or _shuffles_are_lost(table)]
    for table in lost:
        sql.atomically(partial(_replace_shuffles, table, reason))
    return lost


def _hands_are_lost(table: Table) -> bool:
    try:
        return not table.state
    except Undecryptable:
        return True


def _shuffles_are_lost(table: Table) -> bool:
    return not all(map(DatabaseVault().secret_if_readable, table.state.commitments))


def _replace_shuffles(table: Table, reason: str) -> None:
    """Play goes on where it needs no secret, as with a dealer's own cards."""
    if _hands_are_lost(table):
        blank = snapshots.without_cards(game_named(table.game), table.snapshot)
        Table.objects.filter(id=table.id).update(snapshot=blank)
        _retire_cards(table.id, reason)
        return
    execution.execute(table.id, Recommit(reason), actor=SYSTEM, ahead_of_deadline=True)
    deal = table.deals.select_related("shuffle").order_by("id").last()
    in_a_shuffle = deal and deal.shuffle and not deal.shuffle.secret
    # A waiting seat goes too: its seed is worth nothing against a shuffle committed after it.
    if in_a_shuffle or table.matches.filter(ended_at=None).exists():
        _retire_cards(table.id, reason)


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
