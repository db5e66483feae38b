import pytest

from casino.players.adjustments import request_adjustment
from casino.staff import approvals
from casino.staff.models import StaffLog
from games.core.books import adjustments
from games.core.refusals import Malformed, Refused
from ledger.models import Account, Transaction


def adjust(person, amount, by, reason="Goodwill"):
    player = person.user.player
    return request_adjustment(
        player=player, amount=amount, currency="INR", reason=reason, by=by.user
    )


def test_a_debt_shows_and_blocks_withdrawals_in_every_currency(debtor, cashier):
    assert (debtor.balance, debtor.wallet()["owed"]) == (0, 2000)
    cashier.post(f"players/{debtor.id}/deposits", amount=500, currency="USD")
    refusal = cashier.refusal(f"players/{debtor.id}/withdrawals", amount=500, currency="USD")
    assert refusal == (409, "debt_outstanding")


def test_a_deposit_repays_a_debt_first(debtor, cashier):
    receipts = [
        cashier.post(f"players/{debtor.id}/deposits", amount=1500, currency="INR") for _ in range(2)
    ]
    assert [(one["repaid"], one["balance"]) for one in receipts] == [(1500, 0), (500, 1000)]
    cashier.post(f"players/{debtor.id}/withdrawals", amount=1000, currency="INR")
    assert (debtor.balance, debtor.wallet()["owed"]) == (0, 0)
    logged = StaffLog.objects.filter(action="repayment").order_by("after__balance")
    assert [(one.before["owed"], one.after["owed"]) for one in logged] == [(2000, 500), (500, 0)]


def test_a_cashier_repays_from_the_wallet_no_more_than_it_holds_or_is_owed(
    debtor, cashier, manager, monkeypatch
):
    route = f"players/{debtor.id}/repayments"
    assert cashier.refusal(route, amount=1, currency="INR") == (409, "insufficient_funds")
    with monkeypatch.context() as earlier:  # 0.2.0 left a credit in a debtor's wallet
        earlier.setattr("casino.players.cashier.debts_in", lambda *_: {})
        approvals.approve(adjust(debtor, 3000, cashier).id, by=manager.user)
    assert cashier.refusal(route, amount=2001, currency="INR") == (409, "more_than_owed")
    assert cashier.post(route, amount=2000, currency="INR")["repaid"] == 2000
    assert (debtor.balance, debtor.wallet()["owed"]) == (1000, 0)


@pytest.mark.parametrize("amount", [2500, -2500])
def test_an_adjustment_moves_money_only_once_it_is_approved(asha, cashier, manager, amount):
    approval = adjust(asha, amount, cashier)
    assert asha.net == 0
    approvals.approve(approval.id, by=manager.user)
    assert asha.net == amount
    assert Account.objects.get(code=adjustments("INR").code).balance == -amount
    posted = Transaction.objects.get(kind="adjustment")
    assert (posted.cause, posted.reference) == (manager.user.pk, str(approval.id))


def test_an_adjustment_needs_a_reason_and_an_amount(asha, cashier):
    for amount, reason in [(100, "  "), (0, "Goodwill")]:
        with pytest.raises(Malformed):
            adjust(asha, amount, cashier, reason)
    assert not approvals.pending()


def test_a_debit_that_the_wallet_cannot_meet_stays_pending(asha, cashier, manager):
    approval = adjust(asha, -100_001, cashier)
    with pytest.raises(Refused, match="The wallet holds 1,000"):
        approvals.approve(approval.id, by=manager.user)
    assert list(approvals.pending()) == [approval]
    assert not StaffLog.objects.filter(action="adjustment_approved")
