"""Putting a wallet right. Deposits and payouts are in `casino.payments`, which knows providers."""

from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta, Struct

from casino.adminkit.forms import StaffReason
from casino.adminkit.record_forms import Choices, look
from casino.players import cashier
from casino.players.actions.resource import PLAYERS, only
from casino.players.adjustments import request_adjustment
from casino.players.cash.wallets import debts_of, money_wallets_of
from casino.players.cashier import Receipt
from casino.players.models import Player
from casino.players.write_offs import request_write_off
from casino.staff import api as approvals
from casino.staff.actions import Action, RetryKey
from games.core.fields import MAX_AMOUNT, MONEY, Amount
from games.core.money import format_money
from games.core.refusals import Malformed

MOVE_CASH = "players.move_cash"

Currency = Annotated[str, Meta(examples=["INR"])]
Sum = Annotated[Amount, look(help="Like 1,250.50.")]
ProviderCode = Annotated[str, Meta(max_length=40, examples=["razorpay"])]
ProviderReference = Annotated[
    str,
    Meta(max_length=200),
    look(
        label="Provider's reference",
        help="As it will stand on the provider's statement. It can be used only once.",
    ),
]
Fee = Annotated[
    int, Meta(ge=0, le=MAX_AMOUNT, description="What the provider charged the house."), MONEY
]


class Cash(Struct, frozen=True):
    amount: Sum
    currency: Currency
    reference: Annotated[
        str,
        Meta(max_length=200),
        look(help="A receipt or transfer number. The player sees it on their statement."),
    ] = ""


class CashMovement(Cash, frozen=True):
    """Without a `provider`, a deposit or withdrawal is cash over the desk. A repayment has none."""

    provider: ProviderCode = ""
    provider_reference: ProviderReference = ""
    fee: Fee = 0


class Adjustment(Struct, frozen=True):
    """A positive `amount` credits the wallet, and a negative one debits it."""

    amount: Annotated[
        int,
        Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT),
        MONEY,
        look(sign=("direction", "Credit: add to the wallet", "Debit: take from the wallet")),
    ]
    currency: Currency
    reason: StaffReason


class WriteOff(Struct, frozen=True):
    amount: Annotated[Amount, look(help="All that is owed, or part of it.")]
    currency: Currency
    reason: StaffReason


def told(verb: str, receipt: Receipt) -> str:
    amount, repaid, balance = (
        format_money(figure, receipt.currency)
        for figure in (receipt.amount, receipt.repaid, receipt.balance)
    )
    met_debt = receipt.repaid and receipt.kind in cashier.INFLOWS
    debt = f", of which {repaid} repaid a debt" if met_debt else ""
    return f"{verb} {amount}{debt}. The wallet holds {balance}."


def _repay(**given: Any) -> Receipt:
    for name in ("provider", "provider_reference", "fee"):
        if given.pop(name, None):
            raise Malformed("unknown_field", "A repayment goes through no provider.", name)
    return cashier.repay(**given)


def _owed_in(player: Player, user: Any) -> Choices:
    return only(list(debts_of(player)) or [wallet.currency for wallet in money_wallets_of(player)])


Action(
    on=Player,
    name="repayments",
    title="Repay a debt",
    permission=MOVE_CASH,
    run=_repay,
    takes=CashMovement,
    description="Repay, from a player's wallet, what they owe after a corrected deal or a "
    "chargeback.",
    answer=Receipt,
    status=201,
    key=RetryKey.REQUIRED,
    page="repay",
    open_when=lambda player, user: debts_of(player) and not cashier.is_seamless(player),
    intro="Moves money from the wallet to what the player owes. No cash changes hands.",
    submit="Repay from the wallet",
    form=Cash,
    choices={"currency": _owed_in},
    done=lambda player, receipt: told("Repaid", receipt),
)
Action(
    on=Player,
    name="adjustments",
    title="Adjust a wallet",
    permission="players.request_adjustment",
    run=request_adjustment,
    takes=Adjustment,
    key=RetryKey.REQUIRED,
    page="adjust",
    open_when=lambda player, user: not cashier.is_seamless(player),
    intro="No money moves until a second person approves.",
    **approvals.ASKS_A_SECOND_PERSON,
)
Action(
    on=replace(PLAYERS, open_when=debts_of),  # even of an erased player
    name="write-offs",
    title="Write off a debt",
    permission="players.request_write_off",
    run=request_write_off,
    takes=WriteOff,
    key=RetryKey.REQUIRED,
    page="write-off",
    intro="The house bears the loss, and the wallet gets nothing. A second person must approve.",
    choices={"currency": _owed_in},
    **approvals.ASKS_A_SECOND_PERSON,
)
