"""Settlements, top-ups and a provider's own fees."""

from casino import days
from casino.payments.statements.models import Statement
from ledger.models import Account
from tests.support.admin_forms import send
from tests.support.evidence import assert_sound


def bank():
    return -Account.objects.get(code="bank:operator:INR").balance


def test_a_providers_clearing_account_is_what_it_still_owes(upi, asha, cashier, auditor):
    upi.deposit(asha, 10_000, "pay_1", fee=200)
    upi.settle(9000, "set_1", fee=10)
    upi.settle(500, "top_1", direction="from_bank")
    money = {"amount": 100, "currency": "INR"}
    cashier.post("providers/UPI/fees", **money, reference="March")
    cashier.post("providers/upi/fees", **money | {"amount": 30}, reference="Back", refunded=True)
    assert bank() == 8500
    assert auditor.get("providers/upi/balances")["balances"] == [
        {"currency": "INR", "owed": 1220, "fees": 280, "latest": None}
    ]
    kinds = {
        route: [one["kind"] for one in auditor.all(route)]
        for route in ("providers/upi/settlements", "providers/upi/fees", "payments")
    }
    assert list(kinds.values()) == [["top_up", "settlement"], ["fee_refund", "fee"], ["deposit"]]
    [_, row] = sorted(auditor.all("reports/providers"), key=lambda row: row["owner"] or "")
    names = ("cleared_deposits", "fees", "settled", "closing")
    assert [row[name] for name in names] == [-10_000, 280, 8500, -1220]
    assert_sound()


def test_a_reference_acts_once_among_all_of_a_providers_payments(upi, asha, cashier):
    first = upi.settle(900, "set_1")
    assert upi.settle(900, " set_1 ") == first
    upi.withdrawal(asha, 100, "sent")
    used = (409, "provider_reference_used")
    route, terms = "providers/upi/settlements", {"amount": 900, "currency": "INR"}
    for other in ({"amount": 901}, {"direction": "from_bank"}, {"reference": "out_1"}):
        assert cashier.refusal(route, **terms | {"reference": "set_1"} | other) == used
    assert cashier.refusal(f"players/{asha.id}/deposits", **terms, **upi.under("set_1")) == used
    assert cashier.refusal(route, amount=1, currency="CHIPS", reference="x")[0] == 400
    assert cashier.refusal("providers/none/settlements", **terms, reference="x")[0] == 404
    assert bank() == 900


def test_the_providers_page_sets_its_balance_beside_the_statements(
    upi, asha, cashier, admin_as, clock
):
    upi.deposit(asha, 10_000, "pay_1", fee=200)
    day = days.today()
    clock.advance(days=1)
    [short] = upi.breaks(("pay_1", "deposit", 10_000, 250), day=day)
    Statement.objects.update(closing_balances={"INR": 9750})
    browser, page = admin_as(cashier), f"/admin/payments/provider/{upi.id}"

    def latest():
        found = cashier.get("providers/upi/balances")["balances"][0]["latest"]
        return [found[name] for name in ("stated", "in_books", "recorded_since", "difference")]

    assert latest() == [9750, 9800, 0, -50]
    assert "-0.50 INR" in browser.get(f"{page}/change/").text
    upi.book(short)
    typed = {"amount": "90.00", "currency": "INR", "reference": "set_1", "direction": "to_bank"}
    shown = send(browser, f"{page}/settlements/", **typed).text
    assert "Recorded, as set_1" in shown
    assert "7.50 INR" in shown
    assert latest() == [9750, 9800, -50, 0]
