"""Putting right a payment's amount or fee, by a new transaction that names the old one."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from casino.payments.models import INWARD_KINDS, Amendment, Payment, PaymentKind, left_of
from casino.payments.new_payments import fee_legs
from casino.players import screening
from casino.players.cashier import Attachment, LockedWallet
from casino.staff import log
from games.core import books
from games.core.books import PLAYER_PAYMENTS, TransactionKind
from games.core.money import format_money
from games.core.refusals import Refused
from ledger import journal
from ledger.identifiers import new_id
from ledger.models import CauseType, Transaction
from ledger.postings import Posting

AMENDED = TransactionKind.PAYMENT_AMENDED


def booked(payment: Payment) -> tuple[int, int]:
    """Its amount and its fee, as the books hold them."""
    own = Payment.objects.filter(id=payment.id).as_amended()
    return own.values_list("booked_amount", "booked_fee").get()


def inward(kind: str, amount: int) -> int:
    """What that much of a payment adds to what its provider owes, and to any player's wallet."""
    return amount if kind in INWARD_KINDS else -amount


def refuse_undoing_too_much(payment: Payment, change: int) -> None:
    """No more of a payment may be undone than it was for, whichever of the two is amended."""
    one: Payment | None = payment
    while one:
        if (lacking := -left_of(one) - change) > 0:
            detail = (
                f"{format_money(lacking, one.currency)} more of the {PaymentKind(one.kind)} would "
                "be undone than it was for. Book the other break under this reference first."
            )
            raise Refused("more_than_paid", detail)
        one, change = one.origin, -change


def amend(
    payment: Payment, *, amount: int, fee: int, reason: str, by: Any, facts: Mapping[str, Any]
) -> UUID:
    """Adds these, which may be negative. The caller has locked the payment's player."""
    refuse_undoing_too_much(payment, amount)
    provider, currency, first = str(payment.provider_id), payment.currency, _first_under(payment)
    changes = {"amount": amount, "fee": fee, "currency": currency, "provider": provider}
    facts = {**facts, **changes, "amends": payment.id, "kind": payment.kind, "first": first}
    legs = fee_legs(payment.provider, currency, fee)
    if payment.player and amount:
        attachment = Attachment(legs, facts, entry=PLAYER_PAYMENTS[payment.kind], undoes=payment.id)
        locked = LockedWallet(payment.player, books.clearing(currency, provider))
        change, named = inward(payment.kind, amount), str(payment.id)
        id = locked.move(
            AMENDED, change, reference=named, reason=reason, by=by, attachment=attachment
        ).id
        screening.reconsider(locked.player)
    else:
        legs += books.house_payment(payment.kind, provider, currency, amount) if amount else ()
        posting = Posting(f"{AMENDED}:{new_id()}", AMENDED, legs, str(payment.id))
        [id] = journal.post([(journal.Cause(CauseType.PERSON, by.pk), posting)])
        log.record(
            actor_id=by.pk,
            action=AMENDED,
            subject_type="player" if payment.player else "provider",
            subject_id=payment.player_id or provider,
            reason=reason,
            after={**facts, "transaction": id},
        )
    at = Transaction.objects.values_list("at", flat=True).get(id=id)
    return Amendment.objects.create(id=id, payment=payment, amount=amount, fee=fee, at=at).id


def _first_under(payment: Payment) -> UUID:
    return _first_under(payment.origin) if payment.origin else payment.id
