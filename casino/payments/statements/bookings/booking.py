"""One person asks to book a break, and another approves the very same plan, which posts it."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction

from casino.payments import (
    amendments,
    chargebacks,
    house_payments,
    instant,
    late_payouts,
    providers,
    withdrawals,
)
from casino.payments.late_payouts import MAY_APPROVE
from casino.payments.models import Payment, PaymentKind, WithdrawalRequest, WithdrawalStatus
from casino.payments.new_payments import NewPayment
from casino.payments.statements import breaks
from casino.payments.statements.bookings.plans import Plan, plan_for
from casino.payments.statements.models import Break, Trouble
from casino.players.cash.wallets import money_wallets_of
from casino.players.finding import player_named
from casino.players.models import Player
from casino.players.protection.admission import admit_inflow
from casino.runtime import rollbacks
from casino.staff import approvals
from casino.staff.models import Approval, ApprovalStatus
from games.core.books import TransactionKind
from games.core.money import format_money
from games.core.refusals import Refused, Rejection
from ledger import clock


@transaction.atomic
def request_booking(break_id: UUID, *, reason: str, by: Any, player: str = "") -> Approval:
    """`player` is a username or an id. Nothing moves until somebody else approves."""
    one, plan = _locked(break_id, player_named(player, "player") if player else None)
    if one.is_being_booked:
        raise Refused("already_asked", "Its booking is waiting for a second person already.")
    one.booking = approvals.request(
        BOOKING,
        subject_type="player" if plan.player else "provider",
        subject_id=plan.player.pk if plan.player else one.provider_id,
        summary=summary_of(one, plan),
        facts=facts_of(one, plan),
        payload=plan.terms(one),
        reason=reason,
        by=by,
    )
    one.save(update_fields=["booking"])
    return one.booking


def summary_of(one: Break, plan: Plan) -> str:
    """An amendment names the payment as the books hold it, which its facts then change."""
    amount = amendments.booked(plan.amends)[0] if plan.amends else plan.amount
    what = f"{plan.kind.label.lower()} of {format_money(amount, one.currency)}"
    whose = f" for {plan.player}" if plan.player else ""
    return f"{'Amend' if plan.amends else 'Book'} a {what}{whose} through {one.provider}"


def facts_of(one: Break, plan: Plan) -> dict[str, str]:
    """What it does to each balance that it changes."""
    owed = amendments.inward(plan.kind, plan.amount) - plan.fee
    changes = {
        "The player's wallet": plan.to_wallet,
        "Our bank": 0,
        "Fees": plan.fee,
        f"What {one.provider} owes us": owed,
    }
    if not plan.player:
        moved = amendments.inward(plan.kind, plan.amount)
        is_fee = plan.kind in (PaymentKind.FEE, PaymentKind.FEE_REFUND)
        changes["Fees" if is_fee else "Our bank"] -= moved
    return {
        name: f"{'Up' if change > 0 else 'Down'} {format_money(abs(change), one.currency)}"
        for name, change in changes.items()
        if change
    }


def _locked(break_id: UUID, player: Player | None) -> tuple[Break, Plan]:
    """The first plan only says whom to lock."""
    one = Break.objects.get(id=break_id)
    breaks.take_turn(one.provider)
    providers.take_turn(one.provider, one.reference)
    one = Break.objects.select_for_update(no_key=True).get(id=break_id)
    if whose := plan_for(one, player).player:
        player = withdrawals.lock_withdrawals(whose)
    return one, _admitted(one, player)


def _admitted(one: Break, player: Player | None) -> Plan:
    """Posting asks the same controls. Asking here too tells people beforehand."""
    plan = plan_for(one, player)
    rollbacks.require_confirmed()
    if plan.player and plan.kind == PaymentKind.DEPOSIT and plan.amount > 0:
        money: dict[str, Any] = {"amount": plan.amount, "currency": one.currency}
        admit_inflow(player=plan.player, **money, now=clock.now(), is_transfer=False)
    return plan


def _player_in(approval: Approval) -> Player | None:
    return Player.objects.filter(pk=UUID(approval.subject_id)).first()


def _refuse_another_plan(approval: Approval, one: Break, plan: Plan) -> None:
    if msgspec.to_builtins(plan.terms(one)) != approval.payload:
        detail = "The books have changed since this was asked for. Reject it, and ask again."
        raise Refused("books_changed", detail)


def _book(approval: Approval) -> None:
    one, plan = _locked(approval.payload["break"], _player_in(approval))
    _refuse_another_plan(approval, one, plan)
    if not one.closed_at:  # first, or its payment would close it in nobody's name
        one.closed_at, one.closed_by = clock.now(), approval.decided_by
        one.save(update_fields=["closed_at", "closed_by"])
    facts = {"break": one.id, "seconded": approval.id}
    one.booked_as = _post(one, plan, approval.reason, by=approval.decided_by, facts=facts)
    one.payment_id, one.player = one.payment_id or one.booked_as, plan.player
    one.save(update_fields=["booked_as", "payment", "player"])


def _post(one: Break, plan: Plan, reason: str, **common: Any) -> UUID:
    """By the function that would have recorded it at the time. Returns its transaction."""
    money: dict[str, Any] = {"amount": plan.amount, "fee": plan.fee}
    if plan.amends:
        return amendments.amend(plan.amends, **money, reason=reason, **common)
    if plan.undoes:
        undo: Any = _UNDOING[plan.kind]
        return undo(plan.undoes.id, **money, reason=reason, **common).id
    money["currency"] = one.currency
    if not plan.player:
        quoted: dict[str, Any] = {"provider": one.provider, "reference": one.reference}
        return house_payments.record(kind=plan.kind, **quoted, **money, **common).id
    if plan.kind == PaymentKind.DEPOSIT:
        quoted = {"provider": one.provider.code, "provider_reference": one.reference}
        return instant.deposit(player=plan.player, **quoted, **money, **common).id
    if plan.withdrawal and plan.withdrawal.status == WithdrawalStatus.SENT:
        paid = withdrawals.mark_paid(plan.withdrawal.id, fee=plan.fee, **common)
        assert paid.payment_id
        return paid.payment_id
    payout = NewPayment(plan.kind, one.provider, one.reference, plan.player, **money)
    return late_payouts.record(payout, plan.withdrawal, reason=reason, **common).id


def _return(payout_id: UUID, *, amount: int, fee: int, facts: Any, **why: Any) -> Payment:
    payout = Payment.objects.get(id=payout_id)
    if request := WithdrawalRequest.objects.filter(payment=payout).first():
        withdrawals.mark_returned(request.id, amount=amount, fee=fee, facts=facts, **why)
        return payout.sequels.get()
    payment = NewPayment.undoing(payout, PaymentKind.RETURN, amount=amount, fee=fee)
    attachment = payment.attachment(**facts)._replace(action="payout_returned")
    kind, reference = TransactionKind.WITHDRAWAL_RETURNED, payment.reference
    receipt = payment.wallet().move(kind, amount, reference=reference, attachment=attachment, **why)
    return payment.keep(receipt.id)


_UNDOING = {
    PaymentKind.CHARGEBACK: chargebacks.charge_back,
    PaymentKind.REVERSAL: chargebacks.reverse,
    PaymentKind.RETURN: _return,
}


def _effect(approval: Approval) -> approvals.Effect:
    one, player = Break.objects.get(id=approval.payload["break"]), _player_in(approval)
    wallets, warning = money_wallets_of(player) if player else [], ""
    if approval.status == ApprovalStatus.PENDING:
        try:
            _refuse_another_plan(approval, one, plan := _admitted(one, player))
            warning = " ".join(cautions(one, plan))
        except Rejection as refusal:
            warning = f"It cannot be approved now. {refusal.detail}"
    context = {"break": one, "wallets": wallets, "debts": [w for w in wallets if w.owed]}
    return approvals.Effect("payments/statements/booking.html", context, warning)


def cautions(one: Break, plan: Plan) -> Iterator[str]:
    """What whoever asks, and whoever approves, must not miss."""
    if one.closed_at:
        yield "It was explained earlier. See that no adjustment has put it right already."
    if one.trouble == Trouble.MISSING_THERE:
        yield "This takes the whole payment back. See that it is not in the next statement."
    if plan.player and plan.player.erased_at and plan.to_wallet > 0:
        yield "The account is erased, so what its wallet gets cannot be paid out."
    wallets = money_wallets_of(plan.player) if plan.player else []
    lacking = -plan.to_wallet - sum(w.balance for w in wallets if w.currency == one.currency)
    if lacking > 0:
        yield f"The wallet lacks {format_money(lacking, one.currency)}, which becomes a debt."


BOOKING = approvals.Kind("booking", "Booking of a break", MAY_APPROVE, _book, effect=_effect)
