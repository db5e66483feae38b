"""Providers, and the money between them and the house."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct

from casino.adminkit.record_forms import Choices, look
from casino.payments import house_payments, providers
from casino.payments.api import providers as answers
from casino.payments.balances import balances_of
from casino.payments.models import Payment, PaymentKind, Provider
from casino.players.actions.cash import Currency, Fee, ProviderCode, ProviderReference, Sum
from casino.players.actions.resource import currencies_beginning
from casino.staff.actions import Action, Resource


class NewProvider(Struct, frozen=True):
    code: Annotated[ProviderCode, look(help="What the API calls it, like razorpay. It is final.")]
    name: Annotated[str, Meta(max_length=providers.LONGEST_NAME)]


class SettlementDirection(StrEnum):
    TO_BANK = "to_bank"
    FROM_BANK = "from_bank"


_DIRECTIONS = {"to_bank": "Paid to our bank", "from_bank": "Drawn from our bank"}


class NewSettlement(Struct, frozen=True):
    """`amount` is what reached the bank, or left it. The provider's `fee` is on top of that."""

    amount: Sum
    currency: Currency
    reference: ProviderReference
    direction: Annotated[SettlementDirection, look(labels=_DIRECTIONS)] = (
        SettlementDirection.TO_BANK
    )
    fee: Fee = 0


class NewProviderFee(Struct, frozen=True):
    amount: Sum
    currency: Currency
    reference: ProviderReference
    refunded: Annotated[bool, look(label="The provider gave this back")] = False


def _settle(*, direction: SettlementDirection, **terms: Any) -> Payment:
    is_drawn = direction == SettlementDirection.FROM_BANK
    return house_payments.record(
        kind=PaymentKind.TOP_UP if is_drawn else PaymentKind.SETTLEMENT, **terms
    )


def _charge(*, refunded: bool, **terms: Any) -> Payment:
    return house_payments.record(
        kind=PaymentKind.FEE_REFUND if refunded else PaymentKind.FEE, **terms
    )


def _its_currencies(provider: Provider, user: Any) -> Choices:
    return currencies_beginning([one.currency for one in balances_of(provider)])


Resource(
    records=Provider.objects.all(),
    name="provider",
    route="providers",
    page="payments/provider",
    passed_as="provider",
    answer=answers.Provider,
    template="payments/provider_form.html",
    context=lambda provider: {"balances": balances_of(provider)},
    choices={"currency": _its_currencies},
)
Action(
    on=Provider,
    name="",
    title="Add a provider",
    permission="payments.add_provider",
    run=providers.add_provider,
    takes=NewProvider,
    of_record=False,
    summary="Add a payment provider",
    status=201,
    leads=True,
    intro="It gets its own clearing and fee accounts, in each currency that it moves.",
    submit="Add the provider",
    done="Added {result}.",
)
_ONCE: dict[str, Any] = {
    "on": Provider,
    "permission": "payments.record_settlement",
    "description": "The same again gets the first answer. Its reference with other terms gets 409 "
    "`provider_reference_used`.",
    "answer": answers.house_payment,
    "status": 201,
    "submit": "Record it",
    "done": "Recorded, as {result.reference}. {result}.",
}
Action(
    **_ONCE,
    name="settlements",
    title="Record a settlement",
    run=_settle,
    takes=NewSettlement,
    route="providers/<str:code>/settlements",
    summary="Record what a provider paid to the house's bank, or drew from it",
    leads=True,
    intro="What the provider paid to our bank, or drew from it. No player's money moves.",
)
Action(
    **_ONCE,
    name="fees",
    title="Record a fee",
    run=_charge,
    takes=NewProviderFee,
    route="providers/<str:code>/fees",
    summary="Record a provider's fee that belongs to no payment",
    intro="One that belongs to no payment, such as a monthly charge.",
)
