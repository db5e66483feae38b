"""Gathers what some orders have caused, and stores it all with a few statements."""

from typing import Any, NamedTuple

import msgspec

from casino.api import idempotency
from casino.players.funds import refusing_overdrafts
from casino.tables import history, log, projections
from casino.tables.history import StoredHistory
from casino.tables.orders import Effect, Order, TableNow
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

    def add(self, actor: Actor, steps: list[Step], order: Order | None = None) -> None:
        """Raises Refused, and adds nothing, if a wallet cannot pay."""
        table, events = self.table, [step.event for step in steps]
        head, ids, append = log.appending(table.head, events, actor_id=actor.id, at=table.now)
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

    def store(self) -> dict[Order, Any]:
        """Each order's outcome. This is the transaction's last work, unless a caller has more."""
        orders = [entry.order for entry in self.entries if entry.order]
        answering = any(order.answer for order in orders)
        sharing = [o.actor.player for o in orders if o.answer and o.command.shares_commit]
        reading = [history.reading_wagers(self.table.state.id, sharing)] if sharing else []
        writes = [sql.writing(self._writes(orders))] if self._events else []
        journal.post(self._postings, at=self.table.now, held=self._accounts, send=writes.append)
        rows = sql.together([*writes, *reading], commit=not answering)
        if not answering:
            return {entry.order: entry.table for entry in self.entries if entry.order}
        stored = StoredHistory(self.table.game, self.table.state)
        return self._answer(stored.knowing(sharing, rows[-1] if sharing else []))

    def _writes(self, orders: list[Order]) -> list[sql.Write]:
        game, now = self.table.game, self.table.now
        steps = (step for entry in self.entries for step in entry.steps)
        changes = [change for step in steps for change in projections.changes(game, step, now)]
        own_row = projections.snapshot(game, self.table.state, self.table.head)
        if self._failing and not isinstance(orders[0].command, Pause):
            own_row.values["deadline_failures"] = 0
        if len(orders) > 1:
            own_row.values["crowded_at"] = now
        return [sql.Write(log.APPEND, self._events), *projections.writes([*changes, own_row])]

    def _answer(self, stored: StoredHistory) -> dict[Order, Any]:
        answers: dict[Order, Any] = {}
        for order, steps, table, balance in self.entries:
            if order and order.answer:
                effect = Effect(table, order.actor, [one.event for one in steps], balance, stored)
                answers[order] = msgspec.json.encode(order.answer(effect))
            elif order:
                answers[order] = table
        if kept := [(order.key, answer) for order, answer in answers.items() if order.key]:
            sql.together([idempotency.keeping(kept)], commit=True)
        return answers
