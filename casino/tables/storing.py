"""Gathers what some orders have caused, and stores it all with a few statements."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from msgspec.json import encode

from casino.api import idempotency
from casino.players.funds import refusing_overdrafts
from casino.tables import log, projections, snapshots
from casino.tables.history import StoredHistory
from casino.tables.models import Secret
from casino.tables.orders import Effect, Order, TableNow
from casino.tables.vault import GatheringVault
from games.core.actors import Actor
from games.core.books import Books
from games.core.commands import Pause
from games.core.lifecycle import Step
from ledger import journal, sql
from ledger.journal import Cause, LockedAccount
from ledger.models import CauseType
from ledger.postings import AccountName, Posting

_caused_by_event = partial(Cause, CauseType.EVENT)


class Entry(NamedTuple):
    order: Order | None
    steps: list[Step]
    table: TableNow
    balance: int | None = None


class Batch:
    """`table` is as the orders so far have left it. Nothing is written before `store`.

    It takes any number of orders that share a commit, or one other.
    """

    def __init__(self, table: TableNow, accounts: dict[AccountName, LockedAccount]) -> None:
        self.table = table
        self.entries: list[Entry] = []
        self._failing = bool(table.deadline_failures)
        self._books = Books(table.state.id, table.state.currency)
        self._accounts = accounts
        self._balances = {name: account.balance for name, account in accounts.items()}
        self._events: list[Any] = []
        self._postings: list[tuple[Cause, Posting]] = []
        self._unpaid: Iterator[tuple[Cause, Posting]] | None = None
        self._payer = self._books.wallet("")
        self.vault = GatheringVault(table.state.commitments)

    def add(self, actor: Actor, steps: list[Step], order: Order | None = None) -> None:
        """Raises Refused, and adds nothing, if the order shares a commit and cannot be paid."""
        table, events = self.table, [step.event for step in steps]
        head, ids, append = log.appending(
            table.head, events, actor_id=actor.id, at=table.now, game=table.game
        )
        postings = (
            (cause, posting)
            for cause, event in zip(map(_caused_by_event, ids), events, strict=True)
            for posting in table.game.postings(event, self._books)
        )
        self._payer, balance = self._books.wallet(actor.id or ""), None
        if order and order.command.shares_commit:
            # All of its accounts that exist are held. A refusal must not open the rest.
            balance = self._pay(list(postings))
        else:
            self._unpaid = postings  # left until the database has something to work on
        self._events += append.rows
        if steps:
            self.table = TableNow(table.game, steps[-1].after, head, table.now)
        self.entries.append(Entry(order, steps, self.table, balance))

    def _pay(self, postings: list[tuple[Cause, Posting]]) -> int | None:
        """The payer's balance, if it moves."""
        legs = (leg for _, posting in postings for leg in posting.legs)
        with refusing_overdrafts():
            after = journal.balances_after(legs, self._balances)
        self._balances |= after
        self._postings += postings
        return after.get(self._payer)

    def _lock_and_pay(self, postings: list[tuple[Cause, Posting]]) -> None:
        names = {leg.account for _, posting in postings for leg in posting.legs}
        self._accounts |= journal.lock(names)
        self._balances = {name: account.balance for name, account in self._accounts.items()}
        self.entries[-1] = self.entries[-1]._replace(balance=self._pay(postings))

    def store(self, known: StoredHistory | None = None) -> dict[Order, Any]:
        """Each order's outcome. This is the transaction's last work, unless a caller has more.

        `known` has the wagers of those whose orders share a commit, as they were before. Raises
        Refused if a lone order cannot be paid, and the transaction must then be undone.
        """
        game, orders = self.table.game, [entry.order for entry in self.entries if entry.order]
        steps = [step for entry in self.entries for step in entry.steps]
        posting: list[sql.Query] = []
        with sql.meanwhile([sql.writing(self._writes(orders, steps))] if self._events else []):
            if self._unpaid:
                self._lock_and_pay(list(self._unpaid))
            journal.post(
                self._postings, at=self.table.now, held=self._accounts, send=posting.append
            )
            if not any(order.answer for order in orders):
                history = StoredHistory(game, self.table.state)
            elif known and not self._unpaid:
                history = known.after(one for step in steps for one in game.records(*step))
            else:  # an answer may read anything, so the money must have moved first
                sql.together(posting)
                history, posting = StoredHistory(game, self.table.state), []
            outcomes, keeping = self._outcomes(history)
            sql.together([*posting, *keeping], commit=True)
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
        secrets = sql.inserting(Secret, self.vault.made)
        return [events, *secrets, *projections.writes([*changes, own_row], first_time=True)]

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
