"""Money between the house and a provider, in which no player has a part.

A settlement is what the provider pays to the house's bank, and a top-up what it draws from there.
A fee is one that belongs to no payment, such as a monthly charge.
"""

from collections.abc import Mapping
from typing import Any

from casino.payments import providers
from casino.payments.models import Payment, PaymentKind, Provider
from casino.payments.new_payments import check_fee, fee_legs, refuse_excess_fee
from casino.staff import log
from games.core import books
from games.core.books import HOUSE_PAYMENTS
from games.core.fields import check_amount
from games.core.money import parse_currency
from games.core.refusals import Malformed
from ledger import journal, sql
from ledger.identifiers import new_id
from ledger.models import CauseType, Transaction
from ledger.postings import Posting


@sql.atomic
def record(
    *,
    provider: Provider,
    kind: PaymentKind,
    amount: int,
    currency: str,
    reference: str,
    by: Any,
    fee: int = 0,
    facts: Mapping[str, Any] = {},
) -> Payment:
    """The same again gets the first. `fee` is charged on top, and `facts` go into the log row."""
    check_amount(amount)
    check_fee(fee)
    if fee and kind in (PaymentKind.FEE, PaymentKind.FEE_REFUND):
        raise Malformed("invalid", "A fee has no fee of its own. Give it as the amount.", "fee")
    currency = parse_currency(currency)
    refuse_excess_fee(fee, amount, currency)
    reference = providers.clean_reference(reference, "reference")
    terms: dict[str, Any] = {"amount": amount, "fee": fee, "currency": currency}
    providers.take_turn(provider, reference)
    if first := providers.payments_under(provider, reference).filter(kind=kind, **terms).first():
        return first
    providers.refuse_used(provider, reference, "reference")

    posted_as = HOUSE_PAYMENTS[kind]
    legs = books.house_payment(kind, str(provider.id), currency, amount)
    legs += fee_legs(provider, currency, fee)
    posting = Posting(f"{posted_as}:{new_id()}", posted_as, legs, reference)
    [id] = journal.post([(journal.Cause(CauseType.PERSON, by.pk), posting)])
    named = {"provider": provider.id, "provider_reference": reference, "transaction": id}
    log.record(
        actor_id=by.pk,
        action=posted_as,
        subject_type="provider",
        subject_id=provider.id,
        after={**facts, **terms, **named},
    )
    at = Transaction.objects.values_list("at", flat=True).get(id=id)
    return provider.payments.create(id=id, at=at, kind=kind, reference=reference, **terms)
