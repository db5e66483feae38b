"""A provider's fee is recorded as it was given, or refused."""

from casino.payments.models import Payment


def test_a_fee_is_at_most_its_payment_unless_that_undoes_another(upi, asha, cashier):
    terms = {"amount": 100, "currency": "INR", "fee": 101, **upi.under("pay_1")}
    sent = upi.withdrawal(asha, 100, until="sent")
    assert cashier.refusal(f"players/{asha.id}/deposits", **terms) == (400, "invalid")
    assert cashier.refusal(f"players/{asha.id}/withdrawals", **terms) == (400, "invalid")
    assert cashier.refusal(f"{sent}/paid", fee=101) == (400, "invalid")
    assert not Payment.objects.exists()

    upi.deposit(asha, 100, "pay_1", fee=100)
    upi.charge_back("pay_1", 100, fee=1500)
    assert upi.balance_of("fees") == -1600


def test_a_step_that_is_sent_again_with_another_fee_is_refused(upi, asha, cashier):
    sent = upi.withdrawal(asha, 1000, until="sent")
    for route, terms in {
        f"players/{asha.id}/deposits": {"amount": 500, "currency": "INR", **upi.under("in")},
        f"players/{asha.id}/withdrawals": {"amount": 500, "currency": "INR", **upi.under("out")},
        f"{sent}/paid": {},
        f"{sent}/returned": {"reason": "Closed account"},
    }.items():
        for _ in range(2):
            cashier.post(route, fee=10, **terms)
        assert cashier.refusal(route, fee=25, **terms) == (409, "fee_differs")
    assert upi.balance_of("fees") == -40
