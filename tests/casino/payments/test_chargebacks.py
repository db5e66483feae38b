import json

import pytest

from casino.payments.models import Payment, WithdrawalRequest
from ledger.models import PrivateText
from tests.support.evidence import faults


@pytest.fixture
def mina(new_player, upi):
    person = new_player("mina", balance=0)
    upi.deposit(person, 2000, "pay_1")
    return person


def standing(person, currency="INR"):
    wallet = person.wallet(currency)
    return wallet["balance"], wallet["held"], wallet["owed"]


def test_what_the_wallet_cannot_cover_becomes_a_debt_which_a_reversal_repays(upi, mina, cashier):
    upi.withdrawal(mina, 1500, until="paid")
    chargeback = upi.charge_back("pay_1", 2000, fee=150)
    assert standing(mina) == (0, 0, 1500)
    assert (upi.balance_of("clearing"), upi.balance_of("fees")) == (1650, -150)
    route = f"chargebacks/{chargeback['id']}/reverse"
    assert cashier.post(route) == cashier.post(route, reason="Won")
    assert standing(mina) == (500, 0, 0)
    assert faults() == []


def test_chargebacks_in_part_never_pass_the_deposit(upi, mina, cashier):
    def refusal(amount, reference="pay_1"):
        return cashier.refusal("chargebacks", amount=amount, reason="No", **upi.under(reference))

    first = upi.charge_back("pay_1", 1200)
    assert refusal(801) == (409, "more_than_deposited")
    upi.charge_back("pay_1", 800)
    assert refusal(1) == (409, "more_than_deposited")
    cashier.post(f"chargebacks/{first['id']}/reverse")
    assert refusal(1201) == (409, "more_than_deposited")
    upi.withdrawal(mina, 100, until="paid")
    assert refusal(1, "out_1") == refusal(1, "pay_2") == (404, "unknown_deposit")
    upi.charge_back("pay_1", 1200)
    assert standing(mina) == (0, 0, 100)
    assert cashier.refusal(f"chargebacks/{first['undoes']}/reverse") == (404, "not_found")


def test_unsent_withdrawals_are_stopped_first_in_every_currency(upi, mina, cashier):
    upi.deposit(mina, 300, "pay_2", currency="USD")
    routes = [upi.withdrawal(mina, 500, stage) for stage in ("requested", "approved", "sent")]
    routes.append(upi.withdrawal(mina, 300, currency="USD"))
    upi.charge_back("pay_1", 2000)
    statuses = [cashier.get(route)["status"] for route in routes]
    assert statuses == ["rejected", "rejected", "sent", "rejected"]
    assert (standing(mina), standing(mina, "USD")) == ((0, 500, 500), (300, 0, 0))
    cashier.post(f"{routes[2]}/failed", reason="No such account")
    assert standing(mina) == (0, 0, 0)
    assert faults() == []


def test_money_given_back_is_no_deposit_to_a_limit(upi, mina, cashier):
    cashier.post(f"chargebacks/{upi.charge_back('pay_1', 2000)['id']}/reverse")
    cashier.post(f"{upi.withdrawal(mina, 500, until='paid')}/returned", reason="Closed account")
    limit = {"kind": "deposit", "period": "day", "currency": "INR", "amount": 5000}
    assert '"used": 2000' in json.dumps(mina.post("me/limits", **limit))


def test_an_account_closes_with_a_withdrawal_open_and_is_erased_once_it_is_paid(
    upi, mina, cashier, manager, settings
):
    settings.CASINO_RETAIN_DAYS = 0
    route, player = upi.withdrawal(mina, 2000), f"players/{mina.id}"
    export = json.loads(b"".join(mina.request("GET", "me/export").streaming_content))
    assert [one["reference"] for one in export["payments"]] == ["pay_1"]
    assert [one["status"] for one in export["withdrawal_requests"]] == ["requested"]
    manager.post(f"{player}/close", reason="Asked")
    assert manager.refusal(f"{player}/erase", reason="Asked") == (409, "money_left")
    for step, terms in (("approve", {}), ("sent", upi.under("mina@bank")), ("paid", {})):
        cashier.post(f"{route}/{step}", **terms)
    manager.post(f"{player}/erase", reason="Asked")

    upi.charge_back("pay_1", 2000)
    assert cashier.get(player)["wallets"][0]["owed"] == 2000
    kept = [list(model.objects.values()) for model in (Payment, WithdrawalRequest, PrivateText)]
    assert "pay_1" not in str(kept)
    assert "mina@bank" not in str(kept)
    again = {"amount": 5, "currency": "INR", **upi.under("pay_1")}
    assert cashier.refusal(f"{player}/deposits", **again) == (409, "provider_reference_used")
    assert faults() == []
