from casino.audit.checks import books
from casino.evidence.history.findings import Place, Report
from casino.payments.models import WithdrawalRequest
from casino.tables.models import Wager


def faults():
    books.check_money_in_play(report := Report())
    return [(one.place, one.detail) for one in report.verdict().findings]


def test_held_money_must_be_what_open_withdrawals_claim(asha):
    asha.post("me/withdrawal-requests", amount=500, currency="INR")
    assert faults() == []
    WithdrawalRequest.objects.update(amount=400)
    detail = "It holds 5.00 INR, but its open withdrawals and outbox are 4.00 INR."
    assert faults() == [(Place(account=f"held:{asha.id}:INR"), detail)]


def test_a_tables_stakes_must_be_what_its_open_wagers_claim(baccarat, asha):
    baccarat.wager(asha, banker=1000)
    assert faults() == []
    Wager.objects.update(amount=900)
    detail = "It holds 10.00 INR, but its open wagers and seats are 9.00 INR."
    assert faults() == [(Place(table=str(baccarat.id)), detail)]
