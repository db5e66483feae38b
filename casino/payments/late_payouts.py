"""Payouts that a provider made, and that the books learn of only afterwards.

The money has gone, so nothing about the player refuses one. It takes two people instead, and what
the wallet lacks becomes a debt.
"""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction

from casino.payments import providers, withdrawals
from casino.payments.models import Payment, PaymentKind, Provider, WithdrawalRequest
from casino.payments.models import WithdrawalStatus as Status
from casino.payments.new_payments import NewPayment
from casino.players import screening
from casino.players.cash import outflows
from casino.players.locks import erasure
from casino.runtime import rollbacks
from casino.staff import approvals
from casino.staff.models import Approval
from games.core.books import EntryKind, TransactionKind
from games.core.money import format_money
from games.core.refusals import Refused
from ledger import private_texts
from ledger.models import Transaction

PAID_LATE = "withdrawal_paid_late"
MAY_ASK, MAY_APPROVE = "payments.request_booking", "payments.approve_booking"
GIVEN_BACK = (Status.FAILED, Status.REJECTED)


def may_have_left(request: WithdrawalRequest) -> bool:
    """It was given back, but only after somebody had been told to pay it."""
    return request.status in GIVEN_BACK and request.approved_at is not None


def record(
    payment: NewPayment,
    request: WithdrawalRequest | None,
    *,
    reason: str,
    by: Any,
    facts: Mapping[str, Any],
) -> Payment:
    """`request` is the withdrawal that was given back, if the payout was one."""
    providers.take_turn(payment.provider, payment.reference)
    player = withdrawals.lock_withdrawals(payment.player)
    if player.erased_at:
        raise erasure()
    if request:
        request.refresh_from_db()
    _refuse_misfit(request, payment.provider, payment.reference)
    despite = {"despite_a_hold": True} if outflows.obstacles(player) else {}
    attachment = payment.attachment(**facts, **despite)._replace(entry=EntryKind.WITHDRAWAL)
    if request:
        request.provider, request.reference = payment.provider, payment.reference
        withdrawals.advance(request, Status.PAID)
        attachment = withdrawals.step_of(request, attachment)._replace(action=PAID_LATE)
    receipt = payment.wallet().move(
        TransactionKind.LATE_WITHDRAWAL,
        -payment.amount,
        reference=str(request.id) if request else payment.reference,
        reason=reason,
        by=by,
        attachment=attachment,
    )
    kept = payment.keep(receipt.id)
    if request:
        request.payment = kept
        request.save(update_fields=["payment"])
    screening.reconsider(player)
    return kept


@transaction.atomic
def ask(
    request_id: UUID, *, provider: str, provider_reference: str, reason: str, by: Any, fee: int = 0
) -> Approval:
    """Nothing moves until somebody else approves."""
    through = providers.find_provider(provider)
    reference = providers.clean_reference(provider_reference)
    request = withdrawals.locked(request_id)
    if request.player.erased_at:
        raise erasure()
    _refuse_misfit(request, through, reference)
    _refuse_booked_otherwise(request, through)
    _payout(request, through, reference, fee)  # which checks the fee
    if approvals.pending().filter(kind=LATE_PAYOUT.name, payload__withdrawal=str(request.id)):
        raise Refused("already_asked", "This is waiting for a second person already.")
    amount, charged = (format_money(one, request.currency) for one in (request.amount, fee))
    return approvals.request(
        LATE_PAYOUT,
        subject_type="player",
        subject_id=request.player_id,
        summary=f"Record that {amount} was paid to {request.player} after all",
        facts={"Take from the wallet": amount, "Through": through.name, "Fee": charged},
        payload={
            "withdrawal": request.id,
            "provider": through.id,
            "provider_reference": private_texts.keep(reference, about=request.player_id),
            "amount": request.amount,
            "fee": fee,
            "currency": request.currency,
        },
        reason=reason,
        by=by,
    )


def reference_in(approval: Approval) -> str:
    return private_texts.opened(approval.payload["provider_reference"])


def _payout(request: WithdrawalRequest, provider: Provider, reference: str, fee: int) -> NewPayment:
    terms = (request.player, request.amount, request.currency, fee)
    return NewPayment(PaymentKind.WITHDRAWAL, provider, reference, *terms)


def _refuse_misfit(request: WithdrawalRequest | None, provider: Provider, reference: str) -> None:
    if request and not may_have_left(request):
        detail = (
            f"This withdrawal is {request.status}. Only one that was approved, and then failed or "
            "was rejected, can have been paid after all."
        )
        raise Refused("wrong_status", detail)
    if not (request and request.provider):
        providers.refuse_used(provider, reference)
    elif (request.provider, request.reference) != (provider, reference):
        detail = f"This was sent as {request.reference} through {request.provider}."
        raise Refused("already_sent", detail, "provider_reference")


def _refuse_booked_otherwise(request: WithdrawalRequest, provider: Provider) -> None:
    """Its line may have had another reference, and been booked as a payout of its own."""
    alike = request.player.payments.filter(
        provider=provider,
        kind=PaymentKind.WITHDRAWAL,
        request=None,
        currency=request.currency,
        at__gte=request.requested_at,
    )
    for payout in alike.as_amended().filter(booked_amount=request.amount):
        if Transaction.objects.filter(id=payout.id, kind=TransactionKind.LATE_WITHDRAWAL):
            detail = (
                f"The same sum was booked as {payout.reference}, and may be this. If both were "
                "paid, book this one from its own line in a statement."
            )
            raise Refused("already_booked", detail)


def _carry_out(approval: Approval) -> None:
    rollbacks.require_confirmed()
    terms = approval.payload
    request = WithdrawalRequest.objects.get(id=terms["withdrawal"])
    provider = Provider.objects.get(id=terms["provider"])
    providers.take_turn(provider, reference_in(approval))
    withdrawals.lock_withdrawals(request.player)
    _refuse_booked_otherwise(request, provider)
    payment = _payout(request, provider, reference_in(approval), terms["fee"])
    facts = {"seconded": approval.id}
    record(payment, request, reason=approval.reason, by=approval.decided_by, facts=facts)


LATE_PAYOUT = approvals.Kind("late_payout", "Withdrawal paid after all", MAY_APPROVE, _carry_out)
