"""The house's own lines: settlements, and fees that belong to no payment."""

from casino.payments.statements import breaks
from casino.payments.statements.models import Break
from tests.casino.payments.statements.test_layouts import ADYEN


def test_settlements_and_fees_match_our_records_whichever_way_they_went(acme):
    acme.record("settlement", "s1", 90_000, fee=100)
    acme.record("top_up", "t1", 5000)
    acme.record("fee", "f1", 300)
    acme.record("fee_refund", "r1", 200)
    assert acme.compare(
        "s1,settlement,900,1,INR,{0}",
        "t1,funding,50,,INR,{0}",
        "f1,fee,3,,INR,{0}",
        "r1,fee refund,2,,INR,{0}",
    ) == (4, {})
    assert acme.compare("s1,funding,900,1,INR,{0}")[1]["different"] == ["s1"]


def test_one_that_we_lack_is_a_break_of_its_own_kind_and_no_players_withdrawal(acme, cashier):
    acme.deposit("d", 90_000)
    acme.pay_out("w", 90_000)
    assert acme.compare("d,deposit,900,0,INR,{0}", "s1,settlement,900,0,INR,{0}") == (
        1,
        {"missing_here": ["s1"], "missing_there": ["w"]},
    )
    lacking = next(one for one in cashier.all("breaks") if one["reference"] == "s1")
    assert (lacking["kind"], lacking["amount"], lacking["player"]) == ("settlement", 90_000, None)


def test_a_settlement_recorded_days_later_under_the_banks_reference_matches_once(acme):
    acme.at(3, hours=9)
    acme.record("settlement", "UTR-7", 90_000)
    lines = ("po_1,settlement,900,0,INR,{0}", "po_2,settlement,900,0,INR,{0}")
    assert acme.compare(*lines) == (1, {"missing_here": ["po_2"]})
    assert acme.compare("po_3,settlement,900,0,INR,{1}", first=1)[0] == 0
    assert acme.compare(first=3) == (0, {})


def test_a_break_learns_of_the_settlement_that_is_recorded_after_it(acme):
    acme.compare("po_1,settlement,900,0,INR,{0}")
    acme.at(2, hours=9)
    acme.record("settlement", "UTR-7", 90_000)
    assert acme.compare(first=2) == (0, {})
    assert Break.objects.get().payment.reference == "UTR-7"


def test_a_settlement_is_missed_only_by_a_provider_whose_statements_list_them(acme):
    acme.record("settlement", "s1", 100)
    assert acme.compare() == (0, {})
    assert breaks.outstanding(acme.day(0), acme.day(0)) == []
    acme.at(9, hours=9)
    acme.compare("s2,settlement,5,0,INR,{8}", first=8)
    acme.record("settlement", "s3", 700)
    assert acme.compare(first=9) == (0, {"missing_there": ["s3"]})


def test_a_report_reconciles_as_downloaded_and_its_layout_is_not_remembered(acme):
    acme.deposit("P1", 9000, fee=95)
    acme.deposit("P2", 4000, fee=70, currency="USD")
    acme.pay_out("M3", 1000)
    acme.charge_back("P1", 2000, fee=750)
    acme.record("fee", "By invoice", 110)
    result = acme.reconcile(ADYEN.replace("2026-03-17", "{0}").replace("EUR", "INR"))
    assert (result["matched"], result["different"], result["missing_there"]) == (5, [], [])
    assert result["missing_here"] == ["TX1 batch 3"]
    assert "Fees in another currency, which were not compared: 1." in result["notes"]
    assert acme.compare("P1,deposit,90,-0.95,INR,{0}")[0] == 1
