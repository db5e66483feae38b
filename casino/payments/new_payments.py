"""A payment is three things at once: a transaction, its staff log row, and a `Payment`."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from casino.payments.models import Payment, PaymentKind, Provider
from casino.players.cashier import Attachment, LockedWallet, Route
from casino.players.models import Player
from games.core import books
from games.core.fields import MAX_AMOUNT
from games.core.money import format_money
from games.core.refusals import Malformed, Refused
from ledger import private_texts
from ledger.models import Transaction
from ledger.postings import AccountName, Leg


def check_fee(fee: int) -> None:
    if type(fee) is not int or not 0 <= fee <= MAX_AMOUNT:
        raise Malformed("invalid", f"A fee is 0 to {MAX_AMOUNT:,} minor units.", "fee")


def refuse_excess_fee(fee: int, amount: int, currency: str) -> None:
    if fee > amount:
        most = format_money(amount, currency)
        raise Malformed("invalid", f"A fee cannot be more than its payment of {most}.", "fee")


def fee_legs(provider: Provider, currency: str, fee: int) -> tuple[Leg, ...]:
    return books.house_payment(PaymentKind.FEE, str(provider.id), currency, fee)


@dataclass(frozen=True)
class NewPayment:
    """A payment to be. Post with its `attachment`, then `keep` it under the transaction's id."""

    kind: PaymentKind
    provider: Provider
    reference: str
    player: Player
    amount: int
    currency: str
    fee: int = 0
    origin: Payment | None = None

    def __post_init__(self) -> None:
        check_fee(self.fee)
        # Undoing a payment has a flat price, which a small one does not cover.
        if not self.origin:
            refuse_excess_fee(self.fee, self.amount, self.currency)

    @classmethod
    def undoing(
        cls, origin: Payment, kind: PaymentKind, *, amount: int, fee: int = 0
    ) -> "NewPayment":
        terms = (origin.provider, origin.reference, origin.party, amount, origin.currency, fee)
        return cls(kind, *terms, origin)

    @property
    def clearing(self) -> AccountName:
        return books.clearing(self.currency, str(self.provider.id))

    def wallet(self) -> LockedWallet:
        return LockedWallet(self.player, self.clearing)

    def route(self, **more: Any) -> Route:
        return Route(str(self.provider.id), self.attachment(**more))

    def attachment(self, **more: Any) -> Attachment:
        facts = {
            "provider": self.provider.id,
            "provider_reference": private_texts.keep(self.reference, about=self.player.pk),
            "amount": self.amount,
            "fee": self.fee,
            **({"undoes": self.origin.id} if self.origin else {}),
        }
        legs = fee_legs(self.provider, self.currency, self.fee)
        return Attachment(legs, facts | more, undoes=self.origin.id if self.origin else None)

    def keep(self, transaction_id: UUID) -> Payment:
        at = Transaction.objects.values_list("at", flat=True).get(id=transaction_id)
        return Payment.objects.create(id=transaction_id, at=at, **vars(self))


def refuse_another_fee(recorded: Payment, fee: int) -> None:
    """For a payment that is asked for again, whose new fee would otherwise be dropped unsaid."""
    if fee and fee != recorded.fee:
        kept = format_money(recorded.fee, recorded.currency)
        detail = f"This was recorded already, with a fee of {kept}, which stands."
        raise Refused("fee_differs", detail, "fee")
