"""What each kind of transaction that no event causes must post, given its staff log row."""

from collections.abc import Callable, Iterable
from functools import partial

import msgspec
from msgspec import Struct

from casino.evidence.history.records import Cause, StaffRecord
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


class _Payment(Struct, frozen=True):
    currency: str
    provider: str | None = None
    fee: int = 0

    @property
    def clearing(self) -> AccountName:
        return books.clearing(self.currency, self.provider)

    def fee_entries(self) -> Iterable[Due]:
        if self.provider:
            yield Due(books.fees(self.currency, self.provider), -self.fee, EntryKind.FEE)
            yield Due(self.clearing, self.fee, EntryKind.FEE)


class _Sum(Struct, frozen=True):
    amount: int


def _cash_move(kind: str) -> Declaration:
    """Between a wallet and the clearing account of the row's provider, or of the desk."""

    def entries(row: StaffRecord) -> Iterable[Due]:
        payment = msgspec.convert(row.after, _Payment)
        yield from _wallet_move(kind, lambda *_: payment.clearing).entries(row)
        yield from payment.fee_entries()

    return Declaration(entries)


def _payout(row: StaffRecord) -> Iterable[Due]:
    payment, amount = msgspec.convert(row.after, _Payment), msgspec.convert(row.after, _Sum).amount
    yield Due(books.held(row.subject_id, payment.currency), -amount, EntryKind.WITHDRAWAL_PAID)
    yield Due(payment.clearing, amount, EntryKind.WITHDRAWAL_PAID)
    yield from payment.fee_entries()


def _taking(row: StaffRecord, kind: str, sign: int = 1) -> Iterable[Due]:
    """The row's amount leaves the wallet for a provider, even what the wallet lacks."""
    payment = msgspec.convert(row.after, _Payment)
    amount = sign * msgspec.convert(row.after, _Sum).amount
    before, after = msgspec.convert((row.before, row.after), tuple[_Wallet, _Wallet])
    owner, shortfall = (row.subject_id, payment.currency), max(amount - before.balance, 0)
    yield Due(books.receivable(*owner), -shortfall, EntryKind.SHORTFALL)
    yield Due(books.wallet(*owner), shortfall, EntryKind.SHORTFALL)
    yield Due(books.wallet(*owner), -amount, kind, after.balance)
    yield Due(payment.clearing, amount, kind)
    yield from payment.fee_entries()


def _house_payment(row: StaffRecord, kind: str) -> Iterable[Due]:
    payment, paid = msgspec.convert(row.after, _Payment), msgspec.convert(row.after, _Sum)
    for leg in books.house_payment(kind, row.subject_id, payment.currency, paid.amount):
        yield Due(leg.account, leg.amount, leg.kind)
    yield from payment.fee_entries()


def _amendment(row: StaffRecord) -> Iterable[Due]:
    """Its amount and fee are added to those of a payment of the row's `kind`."""
    kind = row.after["kind"]
    if kind in books.HOUSE_PAYMENTS:
        return _house_payment(row, kind)
    if not row.after["amount"]:
        return msgspec.convert(row.after, _Payment).fee_entries()
    sign = 1 if kind in ("withdrawal", "chargeback") else -1
    return _taking(row, books.PLAYER_PAYMENTS[kind], sign)


def _write_off(row: StaffRecord, sign: int = 1) -> Iterable[Due]:
    currency, amount = row.after["currency"], sign * msgspec.convert(row.after, _Sum).amount
    debt = books.receivable(row.subject_id, currency)
    yield Due(books.write_offs(currency), -amount, EntryKind.WRITE_OFF)
    yield Due(debt, amount, EntryKind.WRITE_OFF, -max(row.after["owed"], 0))


def _adjustments(player: str, currency: str) -> AccountName:
    return books.adjustments(currency)


def _transfer(row: StaffRecord, kind: str) -> Iterable[Due]:
    operator = row.after.get("operator", books.FIRST_OPERATOR)
    move = _wallet_move(kind, lambda _, currency: books.operator_wallet(currency, operator))
    return move.entries(row)


def _opening(player: str, currency: str) -> AccountName:
    return books.opening(currency)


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


class _Seamless(_Ticket, frozen=True):
    operator: str


def _seamless(row: StaffRecord, kind: str) -> Iterable[Due]:
    moved = msgspec.convert(row.after, _Seamless)
    legs = books.seamless_legs(kind, moved.operator, moved.player, moved.currency, moved.amount)
    return (Due(leg.account, leg.amount, leg.kind) for leg in legs)


DECLARED: dict[str, Declaration] = {
    TransactionKind.DEPOSIT: _cash_move(EntryKind.DEPOSIT),
    TransactionKind.WITHDRAWAL: _cash_move(EntryKind.WITHDRAWAL),
    TransactionKind.WITHDRAWAL_HELD: _wallet_move(EntryKind.WITHDRAWAL_HELD, books.held),
    TransactionKind.WITHDRAWAL_RELEASED: _wallet_move(EntryKind.WITHDRAWAL_RELEASED, books.held),
    TransactionKind.WITHDRAWAL_PAID: Declaration(_payout),
    TransactionKind.WITHDRAWAL_RETURNED: _cash_move(EntryKind.WITHDRAWAL_RETURNED),
    TransactionKind.CHARGEBACK: Declaration(partial(_taking, kind=EntryKind.CHARGEBACK)),
    TransactionKind.LATE_WITHDRAWAL: Declaration(partial(_taking, kind=EntryKind.WITHDRAWAL)),
    TransactionKind.PAYMENT_AMENDED: Declaration(_amendment),
    TransactionKind.WRITE_OFF: Declaration(_write_off),
    TransactionKind.WRITE_OFF_REVERSED: Declaration(partial(_write_off, sign=-1)),
    TransactionKind.CHARGEBACK_REVERSED: _cash_move(EntryKind.CHARGEBACK_REVERSED),
    **{
        posted: Declaration(partial(_house_payment, kind=kind))
        for kind, posted in books.HOUSE_PAYMENTS.items()
    },
    TransactionKind.ADJUSTMENT: _wallet_move(EntryKind.ADJUSTMENT, _adjustments),
    TransactionKind.TRANSFER_IN: Declaration(partial(_transfer, kind=EntryKind.TRANSFER_IN)),
    TransactionKind.TRANSFER_OUT: Declaration(partial(_transfer, kind=EntryKind.TRANSFER_OUT)),
    TransactionKind.OPENING_BALANCE: _wallet_move(EntryKind.OPENING_BALANCE, _opening),
    TransactionKind.REFILL: _wallet_move(EntryKind.REFILL, lambda *_: books.play_money()),
    **{
        kind: Declaration(partial(_seamless, kind=kind), (Cause.SYSTEM,))
        for kind in TransactionKind
        if kind.startswith("seamless_")
    },
    TransactionKind.SEAMLESS_SETTLED: Declaration(
        partial(_seamless, kind=TransactionKind.SEAMLESS_SETTLED)
    ),
    TransactionKind.TICKET: Declaration(_ticket_move(EntryKind.STAKE, 1)),
    TransactionKind.TICKET_RETURN: Declaration(_ticket_move(EntryKind.REFUND, -1), tuple(Cause)),
    TransactionKind.REPAYMENT: Declaration(
        _wallet_move(EntryKind.REPAYMENT, books.receivable).entries, tuple(Cause)
    ),
}
