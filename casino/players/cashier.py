"""Money entering and leaving a wallet other than by play, all through `LockedWallet.move`."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from msgspec import Struct

from casino.adminkit.names import as_uuid
from casino.players import screening
from casino.players.cash.funds import refusing_overdrafts
from casino.players.cash.outflows import admit_outflow
from casino.players.cash.wallets import debts_in
from casino.players.locks import erasure, lock_player
from casino.players.models import Player
from casino.players.protection.admission import admit_inflow
from casino.players.screening import Exit, Outflow
from casino.players.seamless.models import WalletLink
from casino.staff import log
from games.core.books import (
    AccountKind,
    EntryKind,
    TransactionKind,
    clearing,
    receivable,
    wallet,
    write_offs,
)
from games.core.fields import check_amount
from games.core.money import format_money, parse_currency
from games.core.refusals import Malformed, Refused
from ledger import clock, journal, private_texts, sql
from ledger.identifiers import new_id
from ledger.models import CauseType, Entry
from ledger.postings import AccountName, Leg, Posting, transfer

# Leaves room for winnings below 2**53, the last integer that JavaScript holds exactly.
MAX_BALANCE_AFTER_CREDIT = 10**15
_GIVEN_BACK = (
    TransactionKind.WITHDRAWAL_RELEASED,
    TransactionKind.WITHDRAWAL_RETURNED,
    TransactionKind.CHARGEBACK_REVERSED,
)
INFLOWS = (TransactionKind.DEPOSIT, TransactionKind.TRANSFER_IN, TransactionKind.REFILL)
EXITS = {
    TransactionKind.WITHDRAWAL_HELD: Exit.REQUEST,
    TransactionKind.WITHDRAWAL: Exit.DESK,
    TransactionKind.TRANSFER_OUT: Exit.TRANSFER,
}
# A provider has moved the money already, so these take even what the wallet lacks.
_TAKEN = (
    TransactionKind.CHARGEBACK,
    TransactionKind.LATE_WITHDRAWAL,
    TransactionKind.PAYMENT_AMENDED,
)
# All that a test account's wallet may deal with, apart from tables. None of it is the outside.
OPEN_TO_TESTS = (AccountKind.ADJUSTMENTS, AccountKind.RECEIVABLE, AccountKind.PLAY_MONEY)
_OPEN_TO_SEAMLESS = (AccountKind.RECEIVABLE, AccountKind.WRITE_OFFS, AccountKind.PLAY_MONEY)
_INWARD = (*INFLOWS, *_GIVEN_BACK)
_OUTWARD = (
    *EXITS,
    *(TransactionKind.CHARGEBACK, TransactionKind.LATE_WITHDRAWAL, TransactionKind.REPAYMENT),
)


class Receipt(Struct, frozen=True):
    """`repaid` went to the player's debt, and `balance` is what the wallet holds now."""

    id: UUID
    player: UUID
    kind: TransactionKind
    amount: int
    currency: str
    reference: str
    balance: int
    repaid: int


class Attachment(NamedTuple):
    """What a payment adds to a plain move: `legs` to its transaction, and `facts` to its log row.

    The row's `action` and the wallet's kind of `entry` are otherwise the transaction's kind. A
    `key` is one that the ledger takes only once. `undoes` is the transaction of an earlier payment
    that this one undoes or amends.
    """

    legs: tuple[Leg, ...] = ()
    facts: Mapping[str, Any] = {}
    action: str = ""
    key: str = ""
    entry: EntryKind | None = None
    undoes: UUID | None = None


PLAIN = Attachment()


class Route(NamedTuple):
    """The way that cash comes or goes: through the provider with this id, or over the desk."""

    provider: str | None = None
    attachment: Attachment = PLAIN


OVER_THE_DESK = Route()


class WalletChange(NamedTuple):
    """`shortfall` is the part of a debit that the wallet lacks, and that becomes a debt."""

    kind: TransactionKind
    opposite: AccountName
    change: int
    shortfall: int = 0
    attachment: Attachment = PLAIN


def check_change(kind: TransactionKind, change: int) -> None:
    """Only an adjustment or an amendment may go either way."""
    least = 1 if kind in _INWARD else -MAX_BALANCE_AFTER_CREDIT
    check_amount(change, least=least, most=-1 if kind in _OUTWARD else MAX_BALANCE_AFTER_CREDIT)
    if not change:
        raise Malformed("zero_amount", "An adjustment cannot be zero.", "amount")


def as_filed(reference: str, player: Player) -> str:
    """What a transaction holds. An id stays, to be joined on; other text may name the player."""
    is_an_id = (found := as_uuid(reference)) and str(found) == reference != player.external_id
    return reference if is_an_id else private_texts.keep(reference, about=player.pk)


def is_seamless(player: Player) -> bool:
    return WalletLink.objects.filter(operator__code=player.operator_id).exists()


def seamless_refusal() -> Refused:
    return Refused(
        "seamless_wallet", "This player's money is kept by their operator, and not here."
    )


class LockedWallet:
    """A player and their wallet, locked with the account opposite for one piece of business."""

    def __init__(self, player: Player, opposite: AccountName) -> None:
        self.player = lock_player(player)
        if self.player.is_test and opposite.kind not in OPEN_TO_TESTS:
            detail = "No money is paid in or out of a test account. Use an adjustment."
            raise Refused("test_account", detail)
        if opposite.kind not in _OPEN_TO_SEAMLESS and is_seamless(self.player):
            raise seamless_refusal()
        self.currency = opposite.currency
        self.opposite = opposite
        self.wallet = wallet(str(player.pk), self.currency)
        self.receivable = receivable(str(player.pk), self.currency)
        self.balance = journal.lock([self.wallet, opposite])[self.wallet].balance
        self.owed = sum(debts_in(self.currency, [str(player.pk)]).values())

    def move(
        self,
        kind: TransactionKind,
        change: int,
        *,
        reference: str,
        by: Any,
        reason: str = "",
        key: UUID | None = None,
        attachment: Attachment = PLAIN,
    ) -> Receipt:
        """A positive change credits the wallet, and repays a debt first.

        Only what a provider has taken can be more than the wallet holds.
        """
        check_change(kind, change)
        adds_to_deposit = attachment.entry is EntryKind.DEPOSIT and change > 0
        self.admit(TransactionKind.DEPOSIT if adds_to_deposit else kind, abs(change))
        is_new_money = change > 0 and kind not in _GIVEN_BACK
        if is_new_money and self.balance + change > MAX_BALANCE_AFTER_CREDIT:
            most = format_money(MAX_BALANCE_AFTER_CREDIT, self.currency)
            raise Refused("wallet_full", f"This would take the wallet past {most}.")
        if attachment.undoes and change > self.owed:
            self._reverse_write_offs(attachment.undoes, change - self.owed, by)
        shortfall = max(-change - self.balance, 0) if kind in _TAKEN else 0
        steps = [WalletChange(kind, self.opposite, change, shortfall, attachment)]
        if change > 0 and self.owed:
            steps.append(
                WalletChange(TransactionKind.REPAYMENT, self.receivable, -min(change, self.owed))
            )
        cause = journal.Cause(CauseType.PERSON, by.pk)
        filed = as_filed(reference, self.player)
        postings = [(cause, self._posting(step, key or new_id(), filed)) for step in steps]
        with refusing_overdrafts():
            posted = journal.post(postings)

        owed_before = self.owed
        for step, transaction_id in zip(steps, posted, strict=True):
            self._record(step, transaction_id, reason or reference, by)
        if kind in EXITS:
            screening.notice(self._outflow(kind, -change)._replace(transaction=posted[0]))
        elif attachment.entry is EntryKind.WITHDRAWAL and change < 0:
            screening.notice(Outflow(self.player, -change, self.currency, Exit.LATE, posted[0]))
        return Receipt(
            id=posted[0],
            player=self.player.pk,
            kind=kind,
            amount=abs(change),
            currency=self.currency,
            reference=reference,
            balance=self.balance,
            repaid=max(owed_before - self.owed, 0),
        )

    def admit(self, kind: TransactionKind, amount: int) -> None:
        """What is given back or charged back has happened, so nothing about the player refuses."""
        if kind in INFLOWS:
            admit_inflow(
                player=self.player,
                currency=self.currency,
                amount=amount,
                now=clock.now(),
                is_transfer=kind is TransactionKind.TRANSFER_IN,
            )
        elif kind in EXITS:
            admit_outflow(self._outflow(kind, amount), balance=self.balance)
        elif self.player.erased_at and kind not in (*_GIVEN_BACK, *_TAKEN):
            raise erasure()

    def _reverse_write_offs(self, payment: UUID, most: int, by: Any) -> None:
        """A debt that was given up since this payment is owed again, for its money to repay."""
        paid = Entry.objects.filter(transaction=payment).values("id")[:1]
        since = Entry.objects.filter(
            account__code=self.receivable.code, kind=EntryKind.WRITE_OFF, id__gt=paid
        )
        if (amount := min(most, sum(since.values_list("amount", flat=True)))) <= 0:
            return
        kind = TransactionKind.WRITE_OFF_REVERSED
        legs = transfer(self.receivable, write_offs(self.currency), amount, EntryKind.WRITE_OFF)
        posting = Posting(f"{kind}:{new_id()}", kind, legs, str(payment))
        [posted] = journal.post([(journal.Cause(CauseType.PERSON, by.pk), posting)])
        before = {"owed": self.owed, "currency": self.currency}
        self.owed += amount
        after = before | {"owed": self.owed, "amount": amount, "transaction": posted}
        log.of_player(self.player.pk, kind, by, before=before, after=after)

    def _outflow(self, kind: TransactionKind, amount: int) -> Outflow:
        return Outflow(self.player, amount, self.currency, EXITS[kind])

    def _posting(self, step: WalletChange, key: UUID, reference: str) -> Posting:
        entry = step.attachment.entry or EntryKind(step.kind)
        legs = (
            *transfer(self.receivable, self.wallet, step.shortfall, EntryKind.SHORTFALL),
            *transfer(step.opposite, self.wallet, step.change, entry),
            *step.attachment.legs,
        )
        return Posting(step.attachment.key or f"{step.kind}:{key}", step.kind, legs, reference)

    def _record(self, step: WalletChange, transaction_id: UUID, reason: str, by: Any) -> None:
        """The audit matches each transaction that a person caused with one such entry."""
        before: dict[str, Any] = {"balance": self.balance, "currency": self.currency}
        self.balance += step.change + step.shortfall
        after = before | {"balance": self.balance, "transaction": transaction_id}
        if to_debt := step.change if step.kind is TransactionKind.REPAYMENT else step.shortfall:
            before["owed"] = self.owed
            after["owed"] = self.owed = self.owed + to_debt
        log.of_player(
            self.player.pk,
            step.attachment.action or step.kind,
            by,
            reason=reason,
            before=before,
            after={**step.attachment.facts, **after},
        )


@transaction.atomic
def deposit(
    *,
    player: Player,
    amount: int,
    currency: str,
    reference: str,
    by: Any,
    route: Route = OVER_THE_DESK,
) -> Receipt:
    """Repays first whatever the player owes in that currency."""
    check_amount(amount, most=MAX_BALANCE_AFTER_CREDIT)
    currency = parse_currency(currency)
    return LockedWallet(player, clearing(currency, route.provider)).move(
        TransactionKind.DEPOSIT, amount, reference=reference, by=by, attachment=route.attachment
    )


@sql.atomic
def withdraw(
    *,
    player: Player,
    amount: int,
    currency: str,
    reference: str,
    by: Any,
    route: Route = OVER_THE_DESK,
) -> Receipt:
    check_amount(amount, most=MAX_BALANCE_AFTER_CREDIT)
    currency = parse_currency(currency)
    return LockedWallet(player, clearing(currency, route.provider)).move(
        TransactionKind.WITHDRAWAL,
        -amount,
        reference=reference,
        by=by,
        attachment=route.attachment,
    )


@transaction.atomic
def repay(*, player: Player, amount: int, currency: str, reference: str, by: Any) -> Receipt:
    check_amount(amount, most=MAX_BALANCE_AFTER_CREDIT)
    locked = lock_debt(player, amount, parse_currency(currency))
    return locked.move(TransactionKind.REPAYMENT, -amount, reference=reference, by=by)


def lock_debt(player: Player, amount: int, currency: str) -> LockedWallet:
    """Refuses unless they owe at least that much."""
    locked = LockedWallet(player, receivable(str(player.pk), currency))
    if amount > locked.owed:
        owed = format_money(locked.owed, currency)
        raise Refused("more_than_owed", f"The player owes {owed}, and no more.", "amount")
    return locked
