"""What each kind of transaction that no event causes must post, given its staff log row."""

from collections.abc import Callable, Iterable

import msgspec
from msgspec import Struct

from casino.audit.history.records import Cause, StaffRecord
from games.core import books
from games.core.books import EntryKind, TransactionKind
from ledger.postings import AccountName


class Due(Struct, frozen=True):
    """An entry that a row calls for, with the account's new balance if the row states that."""

    account: AccountName
    amount: int
    kind: str
    balance_after: int | None = None


class Declaration(Struct, frozen=True):
    """`entries` reads only the row, so that `verify` can run it. It raises for one it cannot read.

    Their order is free, and those of zero are dropped.
    """

    entries: Callable[[StaffRecord], Iterable[Due]]
    causes: tuple[Cause, ...] = (Cause.PERSON,)


class _Wallet(Struct, frozen=True):
    balance: int
    currency: str


def _wallet_move(kind: str, opposite: Callable[[str, str], AccountName]) -> Declaration:
    """Between the wallet of the row's player and `opposite(player, currency)`."""

    def entries(row: StaffRecord) -> Iterable[Due]:
        before, after = msgspec.convert((row.before, row.after), tuple[_Wallet, _Wallet])
        change = after.balance - before.balance
        yield Due(books.wallet(row.subject_id, after.currency), change, kind, after.balance)
        yield Due(opposite(row.subject_id, after.currency), -change, kind)

    return Declaration(entries)


def _clearing(player: str, currency: str) -> AccountName:
    return books.clearing(currency)


def _adjustments(player: str, currency: str) -> AccountName:
    return books.adjustments(currency)


def _operator(player: str, currency: str) -> AccountName:
    return books.operator_wallet(currency)


class _Ticket(Struct, frozen=True):
    player: str
    currency: str
    amount: int


def _ticket_move(kind: str, direction: int) -> Callable[[StaffRecord], Iterable[Due]]:
    def entries(row: StaffRecord) -> Iterable[Due]:
        ticket = msgspec.convert(row.after, _Ticket)
        yield Due(books.wallet(ticket.player, ticket.currency), -direction * ticket.amount, kind)
        yield Due(books.tickets(ticket.player, ticket.currency), direction * ticket.amount, kind)

    return entries


DECLARED: dict[str, Declaration] = {
    TransactionKind.DEPOSIT: _wallet_move(EntryKind.DEPOSIT, _clearing),
    TransactionKind.WITHDRAWAL: _wallet_move(EntryKind.WITHDRAWAL, _clearing),
    TransactionKind.ADJUSTMENT: _wallet_move(EntryKind.ADJUSTMENT, _adjustments),
    TransactionKind.TRANSFER_IN: _wallet_move(EntryKind.TRANSFER_IN, _operator),
    TransactionKind.TRANSFER_OUT: _wallet_move(EntryKind.TRANSFER_OUT, _operator),
    TransactionKind.TICKET: Declaration(_ticket_move(EntryKind.STAKE, 1)),
    TransactionKind.TICKET_RETURN: Declaration(_ticket_move(EntryKind.REFUND, -1), tuple(Cause)),
    TransactionKind.REPAYMENT: _wallet_move(EntryKind.REPAYMENT, books.receivable),
}
