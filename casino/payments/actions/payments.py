"""The money that moves at once: deposits, desk payouts and chargebacks."""

from functools import partial
from typing import Annotated, Any

from msgspec import Struct

from casino.adminkit.forms import StaffReason
from casino.adminkit.pages import Done
from casino.adminkit.record_forms import Choices, Offer, look
from casino.adminkit.references import page_url
from casino.payments import chargebacks, instant, second_person, withdrawals
from casino.payments.api.payments import present_payment
from casino.payments.models import Payment, PaymentKind, Provider, left_of
from casino.players.actions import cash
from casino.players.actions.cash import Fee, ProviderCode, ProviderReference
from casino.players.actions.resource import has_money_here, own_currency
from casino.players.cash import outflows
from casino.players.cash.wallets import debts_of, money_wallets_of
from casino.players.cashier import Receipt, is_seamless
from casino.players.models import Player
from casino.players.protection import admission
from casino.staff.actions import Action, Resource, RetryKey
from games.core.fields import Amount
from games.core.money import format_money

CHARGE_BACK = "payments.record_chargeback"


class Chargeback(Struct, frozen=True):
    amount: Annotated[Amount, look(help="All that is left of the deposit, or part of it.")]
    reason: StaffReason
    fee: Fee = 0


class NewChargeback(Struct, frozen=True):
    """`provider_reference` is that of the deposit."""

    provider: ProviderCode
    provider_reference: ProviderReference
    amount: Amount
    reason: StaffReason
    fee: Fee = 0


class ChargebackReversal(Struct, frozen=True):
    reason: StaffReason = ""


def provider_choices(blank: str, record: Any, user: Any) -> Choices:
    known = list(Provider.objects.values_list("code", "name"))
    return [("", blank), *known] if known else []


def _with_a_provider(record: Any, user: Any) -> Any:
    """A site with no provider is not asked for a reference or a fee."""
    return None if Provider.objects.exists() else []


def _moved(verb: str, player: Player, receipt: Receipt) -> str:
    if isinstance(receipt, instant.EarlierReceipt):
        return "That payment was recorded already. No money moved."
    return cash.told(verb, receipt)


def _allowances(player: Player) -> dict[str, Any]:
    currencies = (wallet.currency for wallet in money_wallets_of(player))
    left = [(second_person.left_for_one(player.pk, one), one) for one in currencies]
    return {"allowances": left, "obstacles": outflows.obstacles(player), "holds": ()}


def _wallets(payment: Payment) -> dict[str, Any]:
    wallets = money_wallets_of(payment.party) if payment.player else []
    return {"wallets": wallets, "debts": [wallet for wallet in wallets if wallet.owed]}


def _undone(verb: str, payment: Payment, made: Payment) -> Done:
    owed = debts_of(made.party).get(made.currency)
    debt = f" {made.player} owes {format_money(owed, made.currency)}." if owed else ""
    amount = format_money(made.amount, made.currency)
    return Done(f"{verb} {amount}.{debt}", page_url(Payment, made.id))


def _charge_back_by_reference(*, provider: str, provider_reference: str, **terms: Any) -> Payment:
    deposit = chargebacks.find_deposit(provider, provider_reference)
    return chargebacks.charge_back(deposit.id, **terms)


_AT_ONCE: dict[str, Any] = {
    "on": Player,
    "permission": cash.MOVE_CASH,
    "takes": cash.CashMovement,
    "answer": Receipt,
    "status": 201,
    "key": RetryKey.REQUIRED,
    "leads": True,
}
_THROUGH: dict[str, Offer] = {
    "provider": partial(provider_choices, "None: cash over the desk"),
    **dict.fromkeys(("provider_reference", "fee"), _with_a_provider),
}

Action(
    **_AT_ONCE,
    name="deposits",
    title="Deposit",
    run=instant.deposit,
    description="Put money into a player's wallet.\n\nA provider's reference again gets the first "
    "receipt, or 409 `provider_reference_used` if the\nplayer, amount or currency differs.",
    page="deposit",
    open_when=lambda player, user: admission.takes_money(player) and not is_seamless(player),
    submit="Take the deposit",
    choices=_THROUGH,
    done=partial(_moved, "Deposited"),
)
Action(
    **_AT_ONCE,
    name="withdrawals",
    title="Withdraw",
    run=instant.withdraw,
    description="Pay money out of a player's wallet, at once.",
    page="withdraw",
    open_when=has_money_here,
    submit="Pay the withdrawal",
    choices=_THROUGH | {"currency": own_currency},
    template="payments/payout.html",
    context=_allowances,
    done=partial(_moved, "Paid out"),
)

Resource(
    records=Payment.objects.select_related("provider", "player__user"),
    name="payment",
    route="payments",
    page="payments/payment",
    state=left_of,
    template="payments/undo.html",
    context=_wallets,
)
Action(
    on=Payment,
    name="charge-back",
    title="Record a chargeback",
    permission=CHARGE_BACK,
    run=chargebacks.charge_back,
    takes=Chargeback,
    answer=present_payment,
    status=201,
    key=RetryKey.REQUIRED,
    open_when=lambda one, user: one.kind == PaymentKind.DEPOSIT and left_of(one),
    dangerous=True,
    intro="The amount leaves the wallet. What the wallet cannot cover becomes a debt.",
    submit="Charge it back",
    initial=lambda payment, user: {"amount": left_of(payment)},
    context=lambda payment: {"stopped": withdrawals.stoppable(payment.player)},
    done=partial(_undone, "Charged back"),
)
Action(
    on=Payment,
    name="",
    title="Record that a provider took back a deposit, or part of one",
    permission=CHARGE_BACK,
    run=_charge_back_by_reference,
    takes=NewChargeback,
    of_record=False,
    route="chargebacks",
    description="Withdrawals not yet sent are rejected first. What the wallet then lacks becomes "
    "a debt.",
    answer=present_payment,
    status=201,
    key=RetryKey.REQUIRED,
    page=None,
)
Action(
    on=Payment,
    name="reverse",
    title="Reverse a chargeback",
    permission=CHARGE_BACK,
    run=chargebacks.reverse,
    takes=ChargebackReversal,
    route="chargebacks/<uuid:id>/reverse",
    description="The answer is the reversal. Asking again gets the same one.",
    answer=present_payment,
    open_when=lambda one, user: one.kind == PaymentKind.CHARGEBACK and not one.sequels.exists(),
    intro="The provider has given the money back. It goes to the wallet, after any debt.",
    submit="Reverse it",
    done=partial(_undone, "Reversed"),
)
