"""A provider takes a deposit back. The money has gone, so nothing about the player refuses."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction

from casino.payments import providers, withdrawals
from casino.payments.amendments import booked
from casino.payments.models import Payment, PaymentKind, left_of
from casino.payments.new_payments import NewPayment
from casino.players.locks import lock_player
from casino.staff import log
from games.core import books
from games.core.books import TransactionKind
from games.core.fields import check_amount
from games.core.money import format_money
from games.core.refusals import Missing, Refused, quoted
from ledger import journal


@transaction.atomic
def charge_back(
    deposit_id: UUID,
    *,
    amount: int,
    reason: str,
    by: Any,
    fee: int = 0,
    facts: Mapping[str, Any] = {},
) -> Payment:
    """Withdrawals not yet sent are rejected first. What the wallet then lacks becomes a debt."""
    check_amount(amount)
    reason = log.required_reason(reason)
    deposit = _find(deposit_id, PaymentKind.DEPOSIT)
    player = withdrawals.lock_withdrawals(deposit.party)
    deposit.refresh_from_db()
    payment = NewPayment.undoing(deposit, PaymentKind.CHARGEBACK, amount=amount, fee=fee)
    if amount > (left := left_of(deposit)):
        most, whole = (format_money(one, deposit.currency) for one in (left, booked(deposit)[0]))
        detail = f"The deposit was {whole}, of which {most} is left to charge back."
        raise Refused("more_than_deposited", detail, "amount")

    stopped = withdrawals.stoppable(player)
    # All at once, since accounts are locked in one order.
    currencies = {deposit.currency, *(request.currency for request in stopped)}
    journal.lock([payment.clearing, *(books.wallet(str(player.pk), one) for one in currencies)])
    for request in stopped:
        withdrawals.reject(request.id, reason="Stopped by a chargeback.", by=by)
    return _post(payment, TransactionKind.CHARGEBACK, -amount, reason, by, **facts)


@transaction.atomic
def reverse(
    chargeback_id: UUID,
    *,
    by: Any,
    reason: str = "",
    amount: int = 0,
    fee: int = 0,
    facts: Mapping[str, Any] = {},
) -> Payment:
    """The house won the dispute, and gets back `amount`, or else all of it.

    This repays a debt first, and asking again changes nothing.
    """
    chargeback = _find(chargeback_id, PaymentKind.CHARGEBACK)
    lock_player(chargeback.party)
    chargeback.refresh_from_db()
    if reversal := chargeback.sequels.first():
        return reversal
    if not (amount := amount or left_of(chargeback)):
        raise Refused("nothing_paid", "A booked break has given this back already.")
    payment = NewPayment.undoing(chargeback, PaymentKind.REVERSAL, amount=amount, fee=fee)
    kind = TransactionKind.CHARGEBACK_REVERSED
    return _post(payment, kind, amount, reason.strip(), by, deposit=chargeback.origin_id, **facts)


def find_deposit(provider: str, provider_reference: str) -> Payment:
    through = providers.find_provider(provider)
    reference = providers.clean_reference(provider_reference)
    deposits = providers.payments_under(through, reference).filter(kind=PaymentKind.DEPOSIT)
    if deposit := deposits.first():
        return deposit
    detail = f"No deposit through {through} has the reference {quoted(reference)}."
    raise Missing("unknown_deposit", detail, "provider_reference")


def _find(id: UUID, kind: PaymentKind) -> Payment:
    if payment := Payment.objects.filter(id=id, kind=kind).first():
        return payment
    raise Missing("not_found", f"There is no such {kind}.")


def _post(
    payment: NewPayment, kind: TransactionKind, change: int, reason: str, by: Any, **facts: Any
) -> Payment:
    receipt = payment.wallet().move(
        kind,
        change,
        reference=payment.reference,
        reason=reason,
        by=by,
        attachment=payment.attachment(**facts),
    )
    return payment.keep(receipt.id)
