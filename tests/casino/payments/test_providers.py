import pytest

from tests.support.payments import Gateway
from tests.support.people import staff


def test_the_player_gets_the_whole_deposit_and_the_house_bears_the_fee(upi, new_player):
    asha = new_player(balance=0)
    upi.deposit(asha, 150_000, "pay_1", fee=3000)
    assert asha.balance == 150_000
    assert (upi.balance_of("clearing"), upi.balance_of("fees")) == (-147_000, -3000)
    assert asha.get("me/statement")["results"][0]["reference"] == "pay_1"


def test_a_reference_again_gets_the_first_receipt_from_anybody_at_any_time(upi, debtor, clock):
    first = upi.deposit(debtor, 5000, "pay_1")
    assert (first["balance"], first["repaid"]) == (3000, 2000)
    upi.deposit(debtor, 100, "pay_2")
    debtor.post("me/exclusion", kind="time_out", days=179)
    clock.advance(hours=1)
    again = {"provider": "UPI", "provider_reference": " pay_1 ", "currency": "inr"}
    assert staff("cashier").post(f"players/{debtor.id}/deposits", amount=5000, **again) == first
    assert debtor.balance == 3100


def test_a_reference_serves_no_other_payment_of_its_provider(upi, asha, ravi, cashier, manager):
    upi.deposit(asha, 500, "pay_1")
    upi.withdrawal(asha, 500, until="sent")
    for person, move, amount, currency, reference in [
        (ravi, "deposits", 500, "INR", "pay_1"),
        (asha, "deposits", 501, "INR", "pay_1"),
        (asha, "deposits", 500, "USD", "pay_1"),
        (asha, "withdrawals", 500, "INR", "pay_1"),
        (asha, "deposits", 500, "INR", "out_1"),
    ]:
        terms = {"amount": amount, "currency": currency, **upi.under(reference)}
        refusal = cashier.refusal(f"players/{person.id}/{move}", **terms)
        assert refusal == (409, "provider_reference_used")
    route = upi.withdrawal(ravi, 500, until="approved")
    for used in ("pay_1", "out_1"):
        assert cashier.refusal(f"{route}/sent", **upi.under(used))[1] == "provider_reference_used"
    Gateway(manager, cashier, "cards").deposit(asha, 500, "pay_1")
    assert asha.net == 500


def test_a_refused_deposit_leaves_its_reference_free(upi, asha, ravi, cashier):
    asha.post("me/exclusion", kind="time_out", days=1)
    terms = {"amount": 500, "currency": "INR", **upi.under("pay_1")}
    assert cashier.refusal(f"players/{asha.id}/deposits", **terms) == (409, "player_excluded")
    assert upi.deposit(ravi, 500, "pay_1")["balance"] == 100_500


def test_an_instant_withdrawal_can_go_through_a_provider_once(upi, asha, cashier):
    terms = {"amount": 700, "currency": "INR", "fee": 5, **upi.under("out_9")}
    first = cashier.post(f"players/{asha.id}/withdrawals", **terms)
    assert cashier.post(f"players/{asha.id}/withdrawals", **terms) == first
    assert (asha.net, upi.balance_of("clearing")) == (-700, 705)
    [listed] = cashier.all("payments", provider="upi", provider_reference="out_9")
    assert (listed["id"], listed["kind"], listed["fee"]) == (first["id"], "withdrawal", 5)


def test_half_a_payment_is_refused_with_what_it_lacks(upi, asha, cashier):
    for terms, code in [
        ({"provider": "upi"}, "required"),
        ({"provider_reference": "pay_1"}, "required"),
        ({"fee": 5}, "required"),
        ({"provider": "other", "provider_reference": "pay_1"}, "unknown_provider"),
        (upi.under("pay\n1"), "invalid"),
        ({**upi.under("pay_1"), "fee": -1}, "min_value"),
    ]:
        route = f"players/{asha.id}/deposits"
        assert cashier.refusal(route, amount=5, currency="INR", **terms) == (400, code)
    assert asha.net == 0


@pytest.mark.parametrize(
    ("code", "refusal"), [("UPI", (409, "provider_exists")), ("a:b", (400, "invalid"))]
)
def test_a_code_is_plain_and_belongs_to_one_provider(upi, manager, code, refusal):
    assert manager.refusal("providers", code=code, name="Another") == refusal
    assert [one["name"] for one in manager.all("providers")] == ["UPI"]
