"""Gathers what some orders have caused, and stores it all with a few statements."""

from typing import Any, NamedTuple

from msgspec.json import encode

from casino.api import idempotency
from casino.players.funds import refusing_overdrafts
from casino.tables import log, projections, snapshots
from casino.tables.history import StoredHistory
from casino.tables.orders import Effect, Order, TableNow
from casino.tables.vault import DatabaseVault
from games.core.actors import Actor
from games.core.books import Books
from games.core.commands import Pause
from games.core.lifecycle import Step
from ledger import journal, sql
from ledger.journal import Cause, LockedAccount
from ledger.models import CauseType
from ledger.postings import AccountName, Posting


class Entry(NamedTuple):
    order: Order | None
    steps: list[Step]
    table: TableNow
    balance: int | None


class Batch:
    """`table` is as the orders so far have left it. Nothing is written before `store`."""

    def __init__(self, table: TableNow, accounts: dict[AccountName, LockedAccount]) -> None:
        self.table = table
        self.entries: list[Entry] = []
        self._failing = bool(table.deadline_failures)
        self._books = Books(table.state.id, table.state.currency)
        self._accounts = accounts
        self._balances = {name: account.balance for name, account in accounts.items()}
        self._events: list[Any] = []
        self._postings: list[tuple[Cause, Posting]] = []
        self._new_secrets: list[sql.Write] = []
        self.vault = DatabaseVault(table.state.commitments, self._new_secrets)

    def add(self, actor: Actor, steps: list[Step], order: Order | None = None) -> None:
        """Raises Refused, and adds nothing, if a wallet cannot pay."""
        table, events = self.table, [step.event for step in steps]
        head, ids, append = log.appending(
            table.head, events, actor_id=actor.id, at=table.now, game=table.game
        )
        causes = [Cause(CauseType.EVENT, event_id) for event_id in ids]
        postings = [
            (cause, posting)
            for cause, event in zip(causes, events, strict=True)
            for posting in table.game.postings(event, self._books)
        ]
        balances = self._pay(postings, wallets_held=bool(order and order.command.shares_commit))
        self._events += append.rows
        self._postings += postings
        if steps:
            self.table = TableNow(table.game, steps[-1].after, head, table.now)
        balance = balances.get(self._books.wallet(actor.id or ""))
        self.entries.append(Entry(order, steps, self.table, balance))

    def _pay(
        self, postings: list[tuple[Cause, Posting]], *, wallets_held: bool
    ) -> dict[AccountName, int]:
        legs = [leg for _, posting in postings for leg in posting.legs]
        # Where all that exist are held, the rest are empty. A refusal must not open them.
        if not wallets_held:
            self._accounts |= journal.lock({leg.account for leg in legs})
            self._balances = {name: account.balance for name, account in self._accounts.items()}
        with refusing_overdrafts():
            after = journal.balances_after(legs, self._balances)
        self._balances |= after
        return after

    def store(self, known: StoredHistory | None = None) -> dict[Order, Any]:
        """Each order's outcome. This is the transaction's last work, unless a caller has more.

        `known` has the wagers of those whose orders share a commit, as they were before.
        """
        game, orders = self.table.game, [entry.order for entry in self.entries if entry.order]
        steps = [step for entry in self.entries for step in entry.steps]
        writes = [sql.writing(self._writes(orders, steps))] if self._events else []
        journal.post(self._postings, at=self.table.now, held=self._accounts, send=writes.append)
        answering = [order for order in orders if order.answer]
        if not answering or (known and all(order.command.shares_commit for order in answering)):
            history = known or StoredHistory(game, self.table.state)
            history.after(one for step in steps if answering for one in game.records(*step))
        else:  # an answer may read anything, so the writes must be there first
            sql.together(writes)
            history, writes = StoredHistory(game, self.table.state), []
        outcomes, keeping = self._outcomes(history)
        sql.together([*writes, *keeping], commit=True)
        return outcomes

    def _writes(self, orders: list[Order], steps: list[Step]) -> list[sql.Write]:
        game, now = self.table.game, self.table.now
        changes = [change for step in steps for change in projections.changes(game, step, now)]
        own_row = projections.snapshot(game, self.table.state, self.table.head)
        if self._failing and not isinstance(orders[0].command, Pause):
            own_row.values["deadline_failures"] = 0
        if len(orders) > 1:
            own_row.values["crowded_at"] = now
        events = sql.Write(log.APPEND, self._events)
        return [events, *self._new_secrets, *projections.writes([*changes, own_row])]

    def _outcomes(self, stored: StoredHistory) -> tuple[dict[Order, Any], list[sql.Query]]:
        """With the query that keeps them for retries."""
        outcomes: dict[Order, Any] = {}
        kept, secret = [], set()
        for order, steps, table, balance in self.entries:
            if order and order.answer:
                effect = Effect(table, order.actor, [one.event for one in steps], balance, stored)
                answer = order.answer(effect)
                outcomes[order] = encode(answer)
                if order.key and order.abridged:
                    kept.append((order.key, encode(order.abridged(answer))))
                elif order.key:
                    kept.append((order.key, outcomes[order]))
                    if snapshots.hides_cards(table.game, table.state):
                        secret.add(order.key)
            elif order:
                outcomes[order] = table
        return outcomes, [idempotency.keeping(kept, secret)] if kept else []
