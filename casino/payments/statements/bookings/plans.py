"""What booking a break would post.

A plan comes from the books as they stand, and never from how they stood when the break was found.
So a line that has been put right, under whichever break, leaves nothing to book.
"""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from casino import days
from casino.payments import amendments, late_payouts, providers
from casino.payments.models import (
    HOUSE_KINDS,
    Payment,
    PaymentKind,
    WithdrawalRequest,
    WithdrawalStatus,
    left_of,
)
from casino.payments.statements.models import Agreement, Break, LineKind, LineStatus, Trouble
from casino.players.locks import erasure
from casino.players.models import Player
from games.core.fields import MAX_AMOUNT
from games.core.money import format_money
from games.core.refusals import Malformed, Refused

# What a line is, if its amount is negative.
_OPPOSITES: dict[str, PaymentKind] = {
    LineKind.SETTLEMENT: PaymentKind.TOP_UP,
    LineKind.FEE: PaymentKind.FEE_REFUND,
}


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The `amount` and `fee` of a new payment, or what to add to those of the one it `amends`."""

    kind: PaymentKind
    amount: int
    fee: int
    player: Player | None = None
    amends: Payment | None = None
    undoes: Payment | None = None
    withdrawal: WithdrawalRequest | None = None

    @property
    def to_wallet(self) -> int:
        is_held = self.withdrawal and self.withdrawal.status == WithdrawalStatus.SENT
        return amendments.inward(self.kind, self.amount) if self.player and not is_held else 0

    def terms(self, one: Break) -> dict[str, Any]:
        """What the second person approves."""
        named = self.amends or self.undoes
        return {
            "break": one.id,
            "provider": one.provider_id,
            "kind": self.kind,
            "amount": self.amount,
            "fee": self.fee,
            "to_wallet": self.to_wallet,
            "currency": one.currency,
            "payment": named and named.id,
            "withdrawal": self.withdrawal and self.withdrawal.id,
        }


def plan_for(one: Break, player: Player | None) -> Plan:
    """`player` is whose the line is, where the books do not say. Raises why it cannot be booked."""
    _refuse_finished(one)
    plan = _amendment(one, one.payment) if one.payment else _new_payment(one, player)
    if player and player != plan.player:
        raise Malformed("invalid", f"This line is {plan.player or 'the house'}'s.", "player")
    if max(abs(plan.amount), abs(plan.fee)) > MAX_AMOUNT:
        raise _unbookable(f"The most for one payment is {format_money(MAX_AMOUNT, one.currency)}.")
    return plan


def _unbookable(detail: str) -> Refused:
    return Refused("nothing_to_book", detail)


def _refuse_finished(one: Break) -> None:
    """One that was explained can still be booked, since explaining moved no money."""
    if one.is_booked:
        raise Refused("already_booked", "This break has been booked.")
    if one.withdrawn_at:
        raise Refused("break_not_open", "Its statement has been withdrawn.")
    if one.closed_at and not one.closed_by_id:
        raise Refused("break_not_open", f"It has closed by itself. {one.explanation}")
    if one.status == LineStatus.PENDING:
        raise _unbookable("The provider has not said how it ended. Wait for a later statement.")
    if one.kind == LineKind.OTHER:
        raise _unbookable("The books have no account for this kind of movement.")


def _kind_of(one: Break) -> PaymentKind:
    if one.amount < 0 and one.kind not in _OPPOSITES:
        raise _unbookable(f"A {one.get_kind_display().lower()} cannot be negative.")
    return _OPPOSITES[one.kind] if one.amount < 0 else PaymentKind(one.kind)


def _amendment(one: Break, payment: Payment) -> Plan:
    amount, fee = amendments.booked(payment)
    if one.trouble == Trouble.MISSING_THERE or one.status == LineStatus.FAILED:
        if _listings(payment).exclude(id=one.id) or _agreements(payment):
            raise _unbookable("A statement lists it as completed.")
        due = 0, (one.fee or 0) if one.status == LineStatus.FAILED else 0
    elif (_kind_of(one), one.currency) != (payment.kind, payment.currency):
        raise _unbookable("An amendment cannot change a payment's kind or currency.")
    else:
        due = abs(one.amount), fee if one.fee is None else one.fee
    if due == (amount, fee):
        raise _unbookable("The books have this amount and this fee already.")
    amendments.refuse_undoing_too_much(payment, due[0] - amount)
    return Plan(
        kind=PaymentKind(payment.kind),
        amount=due[0] - amount,
        fee=due[1] - fee,
        player=payment.player,
        amends=payment,
    )


def _new_payment(one: Break, player: Player | None) -> Plan:
    kind, first = _kind_of(one), providers.payments_under(one.provider, one.reference).first()
    if not one.amount:
        raise _unbookable("Its amount is zero.")
    money: dict[str, Any] = {"kind": kind, "amount": abs(one.amount), "fee": one.fee or 0}
    if kind in (PaymentKind.CHARGEBACK, PaymentKind.REVERSAL, PaymentKind.RETURN):
        undone = _undone(one, first)
        request = WithdrawalRequest.objects.filter(payment=undone).first()
        return Plan(**money, player=undone.player, undoes=undone, withdrawal=request)
    if first:
        raise _unbookable(
            "A payment has this reference already, and a reference acts once. Upload the statement "
            "again to compare the two."
        )
    if money["fee"] > money["amount"]:
        raise _unbookable("Its fee is more than its amount. Record it with none, and book the fee.")
    request = WithdrawalRequest.objects.filter(
        provider=one.provider, reference__in=providers.stored_forms(one.reference)
    ).first()
    if request:
        _refuse_misfit(one, request)
        player = request.player
    elif kind in HOUSE_KINDS:
        _refuse_recorded_otherwise(one, kind)
        return Plan(**money)
    if player is None:
        raise Malformed("required", "Say which player's payment this is.", "player")
    if player.erased_at:
        raise erasure()
    if not request:
        _refuse_mistyped(one, player)
    if kind == PaymentKind.WITHDRAWAL:
        request = request or _unsent_withdrawal(one, player)
    return Plan(**money, player=player, withdrawal=request)


def _refuse_recorded_otherwise(one: Break, kind: PaymentKind) -> None:
    """A settlement may be recorded under the bank's reference, or another statement's."""
    since = days.start_of(one.day - days.ONE_DAY)
    recent = one.provider.payments.filter(kind=kind, currency=one.currency, at__gte=since)
    for recorded in recent.as_amended().filter(booked_amount=abs(one.amount)):
        if not _is_another_line(one, recorded):
            raise _unbookable(f"The same sum is recorded as {recorded.reference}, and may be this.")


def _refuse_mistyped(one: Break, player: Player) -> None:
    """The player's payment may be here under a mistyped reference, or the bank's.

    One that was made later is in doubt only once a statement has lacked it.
    """
    since, until = days.start_of(one.day - days.ONE_DAY), days.end_of(one.day + days.ONE_DAY)
    same = {"provider": one.provider, "currency": one.currency}
    lacked = Break.objects.standing().filter(player=player, trouble=Trouble.MISSING_THERE)
    alike = player.payments.filter(
        Q(at__lt=until) | Q(request__requested_at__lt=until) | Q(id__in=lacked.values("payment")),
        at__gte=since,
        kind=one.kind,
        **same,
    )
    for recorded in alike.as_amended().filter(booked_amount=one.amount):
        if not (_agreements(recorded) or _listings(recorded)):
            raise _unbookable(
                f"The same sum is recorded for {player} as {recorded.reference}, which no "
                "statement lists, and may be this. If it is, explain this break. If not, first "
                "upload the statement that lists it, or book its own break."
            )
    sent = player.withdrawal_requests.filter(
        status=WithdrawalStatus.SENT, amount=one.amount, requested_at__lt=until, **same
    )
    if one.kind == LineKind.WITHDRAWAL and (request := sent.first()):
        raise _unbookable(
            f"The same sum was sent to {player} as {request.reference}, and may be this. Mark that "
            "as paid or failed first."
        )


def _refuse_misfit(one: Break, request: WithdrawalRequest) -> None:
    if (one.kind, one.currency) != (LineKind.WITHDRAWAL, request.currency):
        raise _unbookable(f"Its reference is that of a withdrawal in {request.currency}.")
    if request.status == WithdrawalStatus.SENT and request.amount != one.amount:
        raise _unbookable("Mark the withdrawal as paid, and then upload the statement again.")


def _unsent_withdrawal(one: Break, player: Player) -> WithdrawalRequest | None:
    """One that was approved may have been paid, though nobody marked it as sent."""
    alike = player.withdrawal_requests.filter(amount=one.amount, currency=one.currency)
    approved = alike.filter(provider=None).exclude(approved_at=None).order_by("-approved_at")
    if approved.exclude(status__in=late_payouts.GIVEN_BACK):
        detail = f"{player} has an approved withdrawal of this amount. Mark that as sent first."
        raise _unbookable(detail)
    return approved.first()


def _undone(one: Break, first: Payment | None) -> Payment:
    """The payment that a chargeback, a reversal or a return takes back."""
    wanted = PaymentKind.WITHDRAWAL if one.kind == LineKind.RETURN else PaymentKind.DEPOSIT
    if not first or (first.kind, first.currency) != (wanted, one.currency):
        raise _unbookable(f"No {wanted} in {one.currency} has this reference. Book that first.")
    family = Payment.objects.filter(Q(origin=first) | Q(origin__origin=first), kind=one.kind)
    if not all(_is_another_line(one, recorded) for recorded in family):
        raise _unbookable(f"A {one.kind} under this reference is recorded, and may be this one.")
    if one.kind == LineKind.CHARGEBACK:
        candidates = [first]
    elif one.kind == LineKind.REVERSAL:
        candidates = list(first.sequels.filter(sequels=None).order_by("id"))
    else:
        candidates = [] if family else [first]
    if enough := [each for each in candidates if left_of(each) >= one.amount]:
        return min(enough, key=left_of)
    raise Refused("more_than_paid", "Less than this is left to undo under its reference.")


def _is_another_line(one: Break, recorded: Payment) -> bool:
    """No reference tells these apart, so only statements can tell two from one listed twice."""
    statements = one.statements.standing()
    matched, broken = _agreements(recorded), _listings(recorded)
    if matched.filter(statement__in=statements) or broken.filter(statements__in=statements):
        return True
    listed = [listing.day for listing in (*matched, *broken)]
    overlaps = any(statements.filter(first_day__lte=day, last_day__gte=day) for day in listed)
    differs = not recorded.origin_id or amendments.booked(recorded)[0] != one.amount
    return bool(listed) and not overlaps and differs


def _agreements(payment: Payment) -> Any:
    return Agreement.objects.standing().filter(payment=payment)


def _listings(payment: Payment) -> Any:
    """Its breaks that are of a completed line."""
    return Break.objects.standing().of_lines().filter(payment=payment, status=LineStatus.COMPLETED)
