"""Gathers what some orders have caused, and stores it all with a few statements."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from msgspec.json import encode

from casino.api import idempotency
from casino.api.idempotency import Kept
from casino.players import screening
from casino.players.cash import debts
from casino.players.cash.funds import refusing_overdrafts
from casino.players.models import Player
from casino.players.seamless import debits, returns
from casino.runtime import recent_rows
from casino.tables.models import Secret
from casino.tables.path.history import StoredHistory
from casino.tables.path.orders import Effect, Order, TableNow
from casino.tables.path.vault import GatheringVault
from casino.tables.storage import event_store, projections, snapshots
from games.core.actors import Actor
from games.core.books import AccountKind, Books, EntryKind
from games.core.commands import Pause
from games.core.lifecycle import Transition
from games.core.records import WagerClosed
from ledger import journal, sql
from ledger.identifiers import new_id
from ledger.journal import Cause, LockedAccount
from ledger.models import CauseType
from ledger.postings import AccountName, Leg, Posting

Funding = tuple[debits.Debit, list[str]]  # with the ids of the wagers that it pays for


@dataclass(slots=True)
class Entry:
    """One order's events. Its `table` has their version, but their hash only once it is stored."""

    order: Order | None
    actor: Actor
    steps: list[Transition]
    ids: list[UUID]
    table: TableNow
    wallet: AccountName | None = None  # the one that `balance` is of
    balance: int | None = None


class Batch:
    """Takes any number of orders that share a commit, or one other. Only `store` writes."""

    def __init__(
        self,
        table: TableNow,
        accounts: dict[AccountName, LockedAccount],
        *,
        has_seamless: bool = False,
    ) -> None:
        self._has_seamless, self._funded = has_seamless, list[Funding]()
        self.entries: list[Entry] = []
        self.vault = GatheringVault(table.state.commitments, table.state.name)
        self._before = table
        self._books = Books(table.state.id, table.state.currency)
        self._accounts = accounts
        self._balances = {name: account.balance for name, account in accounts.items()}
        self._postings: list[tuple[Cause, Posting]] = []
        self._alone: Entry | None = None
        self._new_debtors: set[str] = set()

    @property
    def table(self) -> TableNow:
        """As the orders so far have left it."""
        return self.entries[-1].table if self.entries else self._before

    def add(
        self,
        actor: Actor,
        steps: list[Transition],
        order: Order | None = None,
        paid_by: Funding | None = None,
    ) -> None:
        """Raises Refused, and adds nothing, if the order shares a commit and cannot be paid."""
        table = self.table
        if steps:
            head = event_store.Head(table.head.table_id, table.head.version + len(steps))
            table = TableNow(table.game, steps[-1].after, head, table.now)
        entry = Entry(order, actor, steps, [new_id() for _ in steps], table)
        if order and order.command.shares_commit:
            self._set_money_aside(entry, paid_by and paid_by[0])
        else:
            self._alone = entry
        if paid_by:
            self._funded.append(paid_by)
        self.entries.append(entry)

    @property
    def moves_money(self) -> bool:
        return any(map(self._postings_of, self.entries))

    def store(self, known: StoredHistory | None = None) -> dict[Order, Any]:
        """Each order's outcome. This is the transaction's last work, unless a caller has more.

        `known` has the wagers of those whose orders share a commit, as they were before. Raises
        Refused if a lone order cannot be paid, and the transaction must then be undone.
        """
        outcomes = self._store_shared(known) if known and not self._alone else self._store_alone()
        for debtor in sorted(self._new_debtors):
            screening.reconsider(Player(pk=UUID(debtor)))
        return outcomes

    def _store_shared(self, known: StoredHistory) -> dict[Order, Any]:
        """The database posts the money while the rest is worked out."""
        with sql.meanwhile(self._money()):
            rest = _joined([*_logging([self]), *_projecting([self])])
            records = (one for step in self._steps() for one in self._before.game.records(*step))
            return self._finish(rest, known.after(records))

    def _store_alone(self) -> dict[Order, Any]:
        """Its accounts may be thousands, and are locked last."""
        with sql.meanwhile(_joined(_logging([self]))):
            sql.together(_joined(_projecting([self])), wait=False)
            rest = self._money()
            if any(entry.order and entry.order.answer for entry in self.entries):
                sql.together(rest)  # an answer may read anything, so all must be there first
                rest = []
            return self._finish(rest)

    def _finish(
        self, rest: list[sql.Query], known: StoredHistory | None = None
    ) -> dict[Order, Any]:
        outcomes, kept = self._outcomes(known)
        sql.together([*rest, *idempotency.keeping(kept)], commit=not self._new_debtors)
        return outcomes

    def _steps(self) -> list[Transition]:
        return [step for entry in self.entries for step in entry.steps]

    def _postings_of(self, entry: Entry) -> list[tuple[Cause, Posting]]:
        causes = [Cause(CauseType.EVENT, event_id) for event_id in entry.ids]
        return [
            (cause, posting)
            for cause, step in zip(causes, entry.steps, strict=True)
            for posting in self._before.game.postings(step.event, self._books)
        ]

    def _set_money_aside(self, entry: Entry, debit: debits.Debit | None) -> None:
        """All of its accounts that exist are held. A refusal must not open the rest."""
        postings = self._postings_of(entry)
        legs = [leg for _, posting in postings for leg in posting.legs]
        if debit:
            legs.insert(0, Leg(debit.wallet, debit.amount, EntryKind.TRANSFER_IN))
        with refusing_overdrafts():
            after = journal.balances_after(legs, self._balances)
        self._balances |= after
        self._postings += postings
        moved = [name for name in after if name.kind == AccountKind.WALLET]
        entry.wallet = moved[0] if len(moved) == 1 else self._books.wallet(entry.actor.id or "")
        entry.balance = after.get(entry.wallet)

    def _money(self) -> list[sql.Query]:
        queries: list[sql.Query] = []
        entry, now = self._alone, self._before.now
        caused = self._postings_of(entry) if entry else self._postings
        if self._funded:
            # An operator's account is locked after any wallet, as it is for wagers and tickets.
            names = {leg.account for _, posting in caused for leg in posting.legs}
            self._accounts |= journal.lock(names - self._accounts.keys())
            queries += debits.staking(self._funded, now, self._accounts)
        with refusing_overdrafts():
            journal.post(caused, at=now, held=self._accounts, send=queries.append)
        postings = [posting for _, posting in caused]
        self._new_debtors = debts.new_debtors(postings)
        repayments = debts.repaying(postings, self._accounts, now)
        for one in self.entries if entry or repayments else ():
            if entry or one.balance is not None:
                wallet = self._accounts.get(one.wallet or self._books.wallet(one.actor.id or ""))
                one.balance = wallet.balance if wallet else None
        return queries + repayments + (self._for_operators(postings) if self._has_seamless else [])

    def _for_operators(self, postings: list[Posting]) -> list[sql.Query]:
        """Fills the outbox. A seamless player is told their operator's balance, or none."""
        game = self._before.game
        records = (record for step in self._steps() for record in game.records(*step))
        closed = [record for record in records if isinstance(record, WagerClosed)]
        queries, emptied = returns.returning(closed, postings, self._before.now, self._accounts)
        told = dict.fromkeys(emptied) | {one.wallet: one.reply.balance for one, _ in self._funded}
        for entry in self.entries if told else ():
            wallet = entry.wallet or self._books.wallet(entry.actor.id or "")
            entry.balance = told.get(wallet, entry.balance)
        return queries

    def _changes(self) -> list[projections.Change]:
        """The table's own row needs the events to have been chained."""
        if not (steps := self._steps()):
            return []
        game, now, first = self._before.game, self._before.now, self.entries[0].order
        changes = [one for step in steps for one in projections.changes(game, step, now)]
        own_row = projections.snapshot(game, self.table.state, self.table.head)
        if self._before.deadline_failures and not (first and isinstance(first.command, Pause)):
            own_row.values["deadline_failures"] = 0
        if len(self.entries) > 1:
            own_row.values["crowded_at"] = now
        return [*changes, own_row]

    def _chained(self) -> list[Any]:
        table, rows = self._before, []
        for entry in self.entries:
            if entry.steps:
                head, _, append = event_store.appending(
                    table.head,
                    [step.event for step in entry.steps],
                    actor_id=entry.actor.id,
                    at=table.now,
                    game=table.game,
                    ids=entry.ids,
                )
                rows += append.rows
                table = TableNow(table.game, entry.table.state, head, table.now)
            entry.table = table
        return rows

    def _outcomes(self, known: StoredHistory | None = None) -> tuple[dict[Order, Any], list[Kept]]:
        """With what to keep of them for retries."""
        history = known or StoredHistory(self._before.game, self.table.state)
        outcomes: dict[Order, Any] = {}
        kept = []
        for entry in self.entries:
            order, table = entry.order, entry.table
            if order and order.answer:
                events = [step.event for step in entry.steps]
                answer = order.answer(Effect(table, order.actor, events, entry.balance, history))
                outcomes[order] = encode(answer)
                if order.key and order.abridged:
                    kept.append(Kept(order.key, encode(order.abridged(answer))))
                elif order.key:
                    is_secret = snapshots.hides_cards(table.game, table.state)
                    kept.append(Kept(order.key, outcomes[order], is_secret))
            elif order:
                outcomes[order] = table
        return outcomes, kept


def store_together(batches: Sequence[Batch]) -> dict[Order, Any]:
    """Those of different tables, none of which moves money, in one statement and one commit."""
    outcomes, kept = dict[Order, Any](), list[Kept]()
    with sql.meanwhile(_joined([*_logging(batches), *_projecting(batches)])):
        for batch in batches:
            own, to_keep = batch._outcomes()
            outcomes |= own
            kept += to_keep
        sql.together(idempotency.keeping(kept), commit=True)
    return outcomes


def _logging(batches: Sequence[Batch]) -> list[sql.Write]:
    """The events, with the secrets that they commit to."""
    if not (events := [row for batch in batches for row in batch._chained()]):
        return []
    recent_rows.note(UUID(events[-1]["id"]))
    secrets = [row for batch in batches for row in batch.vault.made]
    return [sql.Write(event_store.APPEND, events), *sql.inserting(Secret, secrets)]


def _projecting(batches: Sequence[Batch]) -> list[sql.Write]:
    changes = (change for batch in batches for change in batch._changes())
    return projections.writes(changes, first_time=True)


def _joined(writes: list[sql.Write]) -> list[sql.Query]:
    return [sql.writing(writes)] if writes else []
