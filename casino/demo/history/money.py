"""Payments through one provider, and its statements, by the functions that cashiers use."""

import csv
import io
from datetime import date
from itertools import count

from casino import days
from casino.demo.floor import CURRENCY
from casino.demo.history.past import Past
from casino.payments import chargebacks, house_payments, instant, providers, withdrawals
from casino.payments.amendments import inward
from casino.payments.balances import balances_of
from casino.payments.models import Payment, PaymentKind, WithdrawalRequest, WithdrawalStatus
from casino.payments.statements.files.layouts import Layout
from casino.payments.statements.lines import Period
from casino.payments.statements.reconciling import reconcile
from casino.players.models import Player
from casino.users.models import User
from games.core.fields import BASIS_POINTS
from games.core.money import major_units

DEPOSIT_FEE_BP = 50
PAYOUT_FEE = 500
CHARGEBACK_FEE = 25_000
OVERCHARGE = 1000
FLOAT = 5_000_000
_SECONDS_A_STEP = 600


class Money:
    def __init__(self, past: Past, *, cashier: User, manager: User) -> None:
        self.past, self.cashier = past, cashier
        self.provider = providers.add_provider(code="demopay", name="DemoPay", by=manager)
        self.numbers, self.stated_balance = count(1001), 0

    def deposit(self, player: Player, amount: int) -> Payment:
        receipt = instant.deposit(
            player=player,
            amount=amount,
            currency=CURRENCY,
            provider=self.provider.code,
            provider_reference=f"pay_{next(self.numbers)}",
            fee=amount * DEPOSIT_FEE_BP // BASIS_POINTS,
            by=self.cashier,
        )
        return Payment.objects.get(id=receipt.id)

    def withdraw(self, player: Player, amount: int, *, until: WithdrawalStatus) -> None:
        self.work_on(self.ask(player, amount), until=until)

    def ask(self, player: Player, amount: int) -> WithdrawalRequest:
        return withdrawals.ask(player=player, amount=amount, currency=CURRENCY)

    def work_on(self, request: WithdrawalRequest, *, until: WithdrawalStatus) -> None:
        """Takes the steps that lead to that status. A large one gets only its first approval."""
        while request.status != until and not withdrawals.first_approval(request):
            self.past.wait(_SECONDS_A_STEP)
            request = self._advance(request, until)

    def settle(self) -> None:
        """The provider pays the bank what it holds, but for a float for payouts."""
        [balance] = balances_of(self.provider)
        if (amount := balance.owed - FLOAT) > 0:
            house_payments.record(
                provider=self.provider,
                kind=PaymentKind.SETTLEMENT,
                amount=amount,
                currency=CURRENCY,
                reference=f"setl_{next(self.numbers)}",
                by=self.cashier,
            )

    def charge_back(self, deposit: Payment) -> None:
        chargebacks.charge_back(
            deposit.id,
            amount=deposit.amount,
            fee=CHARGEBACK_FEE,
            reason="The cardholder does not recognise the payment.",
            by=self.cashier,
        )

    def reconcile(self, first_day: date, last_day: date, *, overcharged: bool = False) -> None:
        """The provider lists what our books do. If `overcharged`, it takes too much of one fee."""
        start, end = days.start_of(first_day), days.end_of(last_day)
        payments = list(self.provider.payments.filter(at__gte=start, at__lt=end).order_by("at"))
        last = next(one for one in reversed(payments) if one.player_id) if overcharged else None
        file = io.StringIO()
        lines = csv.writer(file)
        lines.writerow(["reference", "type", "amount", "fee", "currency", "date", "balance"])
        for one in payments:
            fee = one.fee + OVERCHARGE * (one is last)
            self.stated_balance += inward(one.kind, one.amount) - fee
            *amounts, balance = (
                major_units(amount, CURRENCY) for amount in (one.amount, fee, self.stated_balance)
            )
            day = days.day_of(one.at)
            lines.writerow([one.reference, one.kind, *amounts, CURRENCY, day, balance])
        reconcile(
            period=Period(self.provider, first_day, last_day),
            name=f"{self.provider.code}-{last_day}.csv",
            content=file.getvalue().encode(),
            layout=Layout(),
            by=self.cashier,
        )

    def _advance(self, request: WithdrawalRequest, until: WithdrawalStatus) -> WithdrawalRequest:
        if until == WithdrawalStatus.REJECTED:
            reason = "The bank account is in another name."
            return withdrawals.reject(request.id, reason=reason, by=self.cashier)
        if request.status == WithdrawalStatus.REQUESTED:
            return withdrawals.approve(request.id, by=self.cashier)
        if request.status == WithdrawalStatus.APPROVED:
            return withdrawals.mark_sent(
                request.id,
                provider=self.provider.code,
                provider_reference=f"out_{next(self.numbers)}",
                by=self.cashier,
            )
        return withdrawals.mark_paid(request.id, fee=PAYOUT_FEE, by=self.cashier)
