"""The cashier's forms."""

from collections.abc import Callable
from typing import Any, ClassVar

from django import forms

from casino.adminkit.forms import Form, ReasonField
from casino.adminkit.money import MoneyField
from casino.adminkit.pages import Done, admin_page
from casino.players import cashier
from casino.players.adjustments import request_adjustment
from casino.players.admin.base import PlayerForm, focused, only
from games.core.money import format_money


class CashForm(Form):
    currency = forms.ChoiceField()
    amount = focused(MoneyField(help_text="Like 1,250.50."))
    reference = forms.CharField(
        max_length=200,
        required=False,
        help_text="A receipt or transfer number. The player sees it on their statement.",
    )


class CashPage(PlayerForm):
    permission_required = "players.move_cash"
    form_class = CashForm
    move: ClassVar[Callable[..., cashier.Receipt]]
    verb: ClassVar[str]

    def perform(self, form: CashForm) -> Done:
        receipt = type(self).move(player=self.player, by=self.request.user, **form.cleaned_data)
        amount, repaid, balance = (
            format_money(figure, receipt.currency)
            for figure in (receipt.amount, receipt.repaid, receipt.balance)
        )
        met_debt = receipt.repaid and isinstance(self, DepositPage)
        debt = f", of which {repaid} repaid a debt" if met_debt else ""
        return self.done(f"{self.verb} {amount}{debt}. The wallet holds {balance}.")


class DepositPage(CashPage):
    """`casino.payments` serves this and the next, with a provider's fields added."""

    title = "Deposit"
    submit_label = "Take the deposit"
    move = cashier.deposit
    verb = "Deposited"


class WithdrawalPage(CashPage):
    title = "Withdraw"
    submit_label = "Pay the withdrawal"
    move = cashier.withdraw
    verb = "Paid out"

    def currency_choices(self) -> list[Any]:
        return only([wallet.currency for wallet in self.wallets])


@admin_page("players/player/<uuid:id>/repay/", name="player_repay")
class RepaymentPage(CashPage):
    title = "Repay a debt"
    intro = "Moves money from the wallet to what the player owes. No cash changes hands."
    submit_label = "Repay from the wallet"
    move = cashier.repay
    verb = "Repaid"

    def currency_choices(self) -> list[Any]:
        owing = [wallet.currency for wallet in self.wallets if wallet.owed]
        return only(owing or [wallet.currency for wallet in self.wallets])


class AdjustmentForm(Form):
    direction = forms.TypedChoiceField(
        choices=[(1, "Credit: add to the wallet"), (-1, "Debit: take from the wallet")],
        coerce=int,
        widget=forms.RadioSelect,
    )
    currency = forms.ChoiceField()
    amount = MoneyField(help_text="Like 1,250.50.")
    reason = ReasonField(help_text="For whoever approves it, and the staff log.")


@admin_page("players/player/<uuid:id>/adjust/", name="player_adjust")
class AdjustmentPage(PlayerForm):
    permission_required = "players.request_adjustment"
    form_class = AdjustmentForm
    title = "Adjust a wallet"
    intro = "No money moves until a second person approves."
    submit_label = "Ask for approval"

    def perform(self, form: AdjustmentForm) -> Done:
        wanted = form.cleaned_data
        approval = request_adjustment(
            player=self.player,
            amount=wanted["direction"] * wanted["amount"],
            currency=wanted["currency"],
            reason=wanted["reason"],
            by=self.request.user,
        )
        return self.done(f"Sent for approval: {approval}.")
