"""Every kind of payment in the reports, the Beancount file, the feed and the audit."""

from decimal import Decimal

import pytest
from beancount import loader
from beancount.core.data import Transaction

from casino.books.reports import overview
from casino.evidence.seals.store import seal_waiting_rows
from casino.payments import chargebacks, new_payments, withdrawals
from tests.support.evidence import bundle, faults, judged


@pytest.fixture
def mina(upi, new_player, cashier, clock):
    """Ends with 300 held and a debt of 1,000."""
    person = new_player("mina", balance=0)
    upi.deposit(person, 10_000, "pay_1", fee=200)
    upi.withdrawal(person, 700, "paid", fee=5)
    cashier.post(f"{upi.withdrawal(person, 400, 'paid')}/returned", reason="Closed", fee=10)
    person.post(f"{upi.withdrawal(person, 600)}/cancel")
    cashier.post(f"chargebacks/{upi.charge_back('pay_1', 2500)['id']}/reverse")
    upi.withdrawal(person, 300, "sent")
    upi.charge_back("pay_1", 10_000, fee=150)
    return person


def figures(row, names):
    return [row[name] for name in names.split()]


def test_the_reports_add_up_and_each_figure_is_the_sum_of_its_entries(mina, auditor):
    pages = {
        one: auditor.get(f"reports/{one}") for one in ("providers", "player-days", "liability")
    }
    [provider], [day] = pages["providers"]["results"], pages["player-days"]["results"]
    cleared = "owner opening cleared_deposits cleared_withdrawals cleared_chargebacks fees closing"
    assert figures(provider, cleared) == ["UPI", 0, -10_000, 700, 10_000, 365, 1065]
    moves = "opening deposits withdrawals chargebacks adjustments closing net_result"
    assert figures(day, moves) == [0, 10_000, -1000, -10_000, 1000, 0, 0]
    [owing] = pages["liability"]["totals"]
    assert figures(owing, "wallets held liability owed") == [0, 300, 300, -1000]
    assert overview.player_liability() == [overview.Liability("INR", 0, 0, 1000, 300, held=300)]
    for row in (provider, day, owing):
        for name, link in row["links"].items():
            assert sum(entry["amount"] for entry in auditor.all(link)) == row[name], link
    assert auditor.all("reports/journal", figure="shortfalls") == []  # those are corrections'


def test_beancount_accepts_the_file_with_fees_as_an_expense_and_holds_as_a_liability(mina, auditor):
    text = b"".join(auditor.request("GET", "ledger/beancount").streaming_content).decode()
    entries, errors, _ = loader.load_string(text)
    assert errors == []
    postings = [
        one for entry in entries if isinstance(entry, Transaction) for one in entry.postings
    ]

    def total(parent):
        return sum(one.units.number for one in postings if one.account.startswith(parent))

    assert (total("Expenses:Fees"), total("Liabilities:Held")) == (Decimal("3.65"), -3)
    assert 'owner: "UPI"' in text


def test_the_feed_tells_each_step_of_a_withdrawal_without_its_reason(mina, auditor):
    seal_waiting_rows()
    items = auditor.get("feed", types="withdrawal.returned,withdrawal.cancelled")["results"]
    facts = [figures(item["data"]["facts"], "status amount currency") for item in items]
    assert facts == [["returned", 400, "INR"], ["cancelled", 600, "INR"]]
    assert "Closed" not in str(items)


def told(findings):
    return " ".join(finding.detail for finding in findings)


def test_the_audit_names_a_payment_or_withdrawal_changed_in_the_database(mina, as_owner, undone):
    seal_waiting_rows()
    assert faults() == judged(bundle()).findings == []
    requests, payments = "payments_withdrawalrequest", "payments_payment"
    for damage, finding in [
        (f"UPDATE {requests} SET amount = 9000 WHERE amount = 300", "outbox are 90.00"),
        (f"UPDATE {requests} SET status = 'approved' WHERE amount = 300", "Withdrawal"),
        (f"UPDATE {payments} SET reference = 'free' WHERE kind = 'deposit'", "Its payment"),
        (f"DELETE FROM {payments} WHERE kind = 'reversal'", "Its payment is gone"),
    ]:
        with undone():
            as_owner(damage)
            assert finding in told(faults()), damage


def test_the_audit_and_verify_name_what_a_faulty_cashier_would_post(
    mina, upi, asha, cashier, monkeypatch
):
    monkeypatch.setattr(chargebacks, "left_of", lambda deposit: deposit.amount)
    upi.charge_back("pay_1", 1)

    twice = upi.withdrawal(asha, 100, "paid")
    upi.withdrawal(asha, 100)
    monkeypatch.setattr(withdrawals, "_is_due", lambda request, status: True)
    monkeypatch.setattr(withdrawals, "_end_key", lambda request: "")
    cashier.post(f"{twice}/failed", reason="Paid, and given back as well")

    monkeypatch.setattr(new_payments, "fee_legs", lambda *arguments: ())
    upi.deposit(asha, 100, "pay_2", fee=7)

    seal_waiting_rows()
    for found in (told(faults()), told(judged(bundle()).findings)):
        assert "100.01 INR of this deposit was undone" in found
        assert "cannot have been requested and approved and sent and paid and failed" in found
        assert "It posts nothing where the staff log calls for -0.07 INR fee" in found
