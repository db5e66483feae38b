"""What a decider may ask of the database, beyond the snapshot."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import Any, Self

from django.core.exceptions import ValidationError

from casino.players.cash.wallets import debts_in
from casino.players.protection import admission
from casino.tables import models
from casino.tables.storage import event_store
from games.core.books import wallet
from games.core.events import Event
from games.core.game import Game
from games.core.records import Record, WagerClosed, WagerOpened
from games.core.table import TableState
from ledger import clock, journal, sql
from ledger.prepared import Rows

OPEN_WAGERS = """
    SELECT id::text, player_id::text, spot, amount, deal_id::text, match_id::text, currency
    FROM tables_wager WHERE status = 'open' AND table_id = %s
"""


def reading_wagers(table_id: str, players: Iterable[str]) -> sql.Query:
    """The query whose rows `knowing` takes."""
    statement = f"{OPEN_WAGERS} AND player_id = ANY(%s::uuid[])"
    return statement, (table_id, sql.as_array(players))


class StoredHistory:
    """Good for one command or one view: it remembers what it has read."""

    def __init__(self, game: Game, table: TableState) -> None:
        self._game = game
        self._table = table
        self._wagers: dict[str, list[WagerOpened]] = {}

    def knowing(self, players: Iterable[str], rows: Rows) -> Self:
        """For a caller who has read many players' wagers at once."""
        self._wagers |= {player: [] for player in players}
        for row in sorted(rows):  # by id, which is the order they were placed in
            wager = self._wager(row)
            self._wagers[wager.player].append(wager)
        return self

    def after(self, records: Iterable[Record]) -> Self:
        """Brings the wagers that it knows up to date with records that are not stored yet."""
        closed = set()
        for record in records:
            if isinstance(record, WagerOpened) and record.player in self._wagers:
                self._wagers[record.player].append(record)
            elif isinstance(record, WagerClosed):
                closed.add(record.id)
        for wagers in self._wagers.values() if closed else ():
            wagers[:] = (wager for wager in wagers if wager.id not in closed)
        return self

    def wagers_of(self, player: str) -> Sequence[WagerOpened]:
        if player not in self._wagers:
            self.knowing([player], sql.run(*reading_wagers(self._table.id, [player])))
        return self._wagers[player]

    def all_wagers(self) -> Sequence[WagerOpened]:
        return [self._wager(row) for row in sorted(sql.run(OPEN_WAGERS, (self._table.id,)))]

    def deal_events(self, deal_id: str, types: Iterable[type[Event]]) -> Sequence[Event]:
        try:
            events = models.Event.objects.filter(
                table_id=self._table.id,
                deal_id=deal_id,
                type__in=[event_type.type_name() for event_type in types],
            )
        except ValidationError:  # not a UUID, so no deal of ours
            return []
        return [
            stored.decode(self._game) for stored in event_store.load(events.order_by("version"))
        ]

    def balances(self, players: Iterable[str], currency: str | None = None) -> Mapping[str, int]:
        # The command may leave them in debt, which changes their standing.
        admission.lock(players := list(players))
        locked = journal.lock(wallet(one, currency or self._table.currency) for one in players)
        return {name.owner: account.balance for name, account in locked.items()}

    def debts(self, players: Collection[str], currency: str | None) -> Mapping[str, int]:
        return debts_in(currency or self._table.currency, players)

    def barred(self, players: Collection[str]) -> Set[str]:
        return admission.barred_among(players, clock.now())

    def _wager(self, row: Sequence[Any]) -> WagerOpened:
        return WagerOpened(*(row[:-1] if row[-1] == self._table.currency else row))
