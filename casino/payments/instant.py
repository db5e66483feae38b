"""Deposits, and withdrawals paid at once: over the desk, or through a provider."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from casino.payments import providers
from casino.payments.models import Payment, PaymentKind
from casino.payments.new_payments import NewPayment, refuse_another_fee
from casino.players import cashier
from casino.players.cashier import Receipt
from casino.players.models import Player
from games.core.books import AccountKind, EntryKind, TransactionKind
from games.core.fields import check_amount
from games.core.money import parse_currency
from games.core.refusals import Malformed
from ledger import sql
from ledger.models import Entry


class EarlierReceipt(Receipt, frozen=True):
    """Of a payment that was recorded already, and was asked for again."""


@sql.atomic
def _record(
    kind: PaymentKind,
    move: Callable[..., Receipt],
    *,
    player: Player,
    amount: int,
    currency: str,
    by: Any,
    reference: str = "",
    provider: str = "",
    provider_reference: str = "",
    fee: int = 0,
    facts: Mapping[str, Any] = {},
) -> Receipt:
    """The same payment again gets its first receipt, whatever has become of the player since."""
    if not provider:
        if provider_reference or fee:
            raise Malformed("required", "Name the provider of this reference or fee.", "provider")
        return move(player=player, amount=amount, currency=currency, reference=reference, by=by)

    check_amount(amount)
    through = providers.find_provider(provider)
    theirs = providers.clean_reference(provider_reference)
    currency = parse_currency(currency)
    terms: dict[str, Any] = {"player": player, "amount": amount, "currency": currency}
    payment = NewPayment(kind, through, theirs, fee=fee, **terms)
    providers.take_turn(through, theirs)
    earlier = providers.payments_under(through, theirs).filter(kind=kind, request=None, **terms)
    if first := earlier.first():
        refuse_another_fee(first, fee)
        return _receipt_of(first)
    providers.refuse_used(through, theirs)
    receipt = move(reference=reference or theirs, by=by, route=payment.route(**facts), **terms)
    payment.keep(receipt.id)
    return receipt


def _receipt_of(payment: Payment) -> Receipt:
    entries = Entry.objects.filter(account__kind=AccountKind.WALLET).select_related("transaction")
    own = entries.exclude(kind=EntryKind.SHORTFALL).get(transaction=payment.id)
    # A repayment that a deposit made is the wallet's next entry, posted at the same moment.
    repayment = entries.filter(
        account=own.account_id, number=own.number + 1, at=own.at, kind=TransactionKind.REPAYMENT
    ).first()
    return EarlierReceipt(
        id=payment.id,
        player=payment.player_id,
        kind=TransactionKind(payment.kind),
        amount=payment.amount,
        currency=payment.currency,
        reference=own.transaction.reference,
        balance=(repayment or own).balance_after,
        repaid=-repayment.amount if repayment else 0,
    )


deposit = partial(_record, PaymentKind.DEPOSIT, cashier.deposit)
withdraw = partial(_record, PaymentKind.WITHDRAWAL, cashier.withdraw)
