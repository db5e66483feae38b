import gzip

import pytest

from casino.evidence.seals.store import seal_waiting_rows
from casino.payments.statements import breaks
from casino.payments.statements.models import Agreement, Break, Statement
from casino.staff.models import StaffLog
from tests.support.acme import HEADER, LISTS
from tests.support.evidence import bundle, faults, judged
from tests.support.files import places


def test_every_kind_of_payment_matches_its_line_whatever_its_sign(acme, cashier):
    acme.deposit("d1", 150_000, fee=3000)
    payout = acme.send("w1", 70_000)
    cashier.post(f"{payout}/paid")
    cashier.post(f"{payout}/returned", reason="No such account")
    acme.charge_back("d1", 20_000)
    cashier.post(f"chargebacks/{acme.charge_back('d1', 5000)}/reverse", reason="Won")
    assert acme.compare(
        "d1,Deposit,1500.00,-30.00,INR,{0}",
        "w1,Payout,-700.00,,INR,{0}",
        "w1,returned,700,0,INR,{0}",
        "d1,chargeback,(50.00),0,INR,{0}",
        "d1,chargeback,200,0,INR,{0}",
        "d1,Chargeback reversal,50,0,INR,{0}",
    ) == (6, {})


def test_what_differs_and_what_only_one_side_has_become_breaks(acme):
    for reference in ("amount", "currency", "date", "fee", "kind", "ours", "same", "twice"):
        acme.deposit(reference)
    acme.send("unpaid", 500)
    assert acme.compare(
        "amount,deposit,100.01,0,INR,{0}",
        "currency,deposit,100,0,EUR,{0}",
        "date,deposit,100,0,INR,{2}",
        "fee,deposit,100,2,INR,{0}",
        "kind,withdrawal,100,0,INR,{0}",
        "same,deposit,100,0,INR,{0}",
        "same,chargeback,100,0,INR,{0}",
        "theirs,deposit,100,0,INR,{0}",
        *["twice,deposit,100,0,INR,{0}"] * 3,
        "unpaid,withdrawal,5,0,INR,{0}",
    ) == (
        2,
        {
            "different": ["amount", "currency", "date", "fee", "kind", "twice", "unpaid"],
            "missing_here": ["same", "theirs"],
            "missing_there": ["ours"],
        },
    )
    assert Break.objects.open().count() == 11
    detail = Break.objects.get(reference="amount").detail
    assert detail == "The amount is 100.01 INR there, and 100.00 INR here."


def test_the_same_lines_twice_change_nothing_and_reopen_nothing(acme, cashier):
    acme.deposit("a")
    acme.deposit("b")
    lines = ["a,deposit,100,0,INR,{0}", "c,deposit,1,0,INR,{0}"]
    first = acme.compare(*lines)
    breaks.explain(breaks=Break.objects.filter(reference="c"), reason="A test", by=cashier.user)
    kept = (Statement, Agreement, Break, Break.statements.through, StaffLog)
    before = [list(model.objects.order_by("pk").values()) for model in kept]
    assert acme.compare(*reversed(lines)) == first
    assert [list(model.objects.order_by("pk").values()) for model in kept] == before
    acme.compare(*lines, last=5)  # the week's statement shows the same two breaks
    assert [one.reference for one in Break.objects.open()] == ["b"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_settlement_that_slipped_over_midnight_is_no_difference(acme, order):
    acme.at(0, hours=23, minutes=58)
    acme.deposit("late")
    lines = {0: [], 1: ["late,deposit,100,0,INR,{1}"]}
    assert [acme.compare(*lines[day], first=day) for day in order] == [(day, {}) for day in order]
    assert breaks.outstanding(acme.day(0), acme.day(1)) == []


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_late_payment_that_neither_statement_lists_is_missing(acme, order):
    acme.at(0, hours=23, minutes=58)
    acme.deposit("lost")
    assert [acme.compare(first=day) for day in order] == [(0, {}), (0, {"missing_there": ["lost"]})]


def test_a_break_closes_by_itself_only_when_the_next_day_lists_its_payment(acme):
    acme.deposit("slow")
    acme.deposit("forgotten")
    assert acme.compare() == (0, {"missing_there": ["forgotten", "slow"]})
    acme.compare("slow,deposit,100,0,INR,{1}", first=1)
    assert acme.compare("forgotten,deposit,100,0,INR,{0}") == (1, {})
    assert [one.reference for one in Break.objects.open()] == ["forgotten"]


def test_a_payment_recorded_days_after_its_line_is_no_second_break(acme):
    acme.compare("late,deposit,100,0,INR,{0}")
    acme.at(4, hours=9)
    acme.deposit("late")
    assert acme.compare(first=4) == (0, {})
    assert str(Break.objects.get().player_id) == acme.player.id


def test_a_payout_may_be_dated_any_day_until_it_was_marked_paid(acme, cashier):
    payout = acme.send("w1", 500)
    acme.at(5, hours=9)
    cashier.post(f"{payout}/paid")
    assert acme.compare("w1,withdrawal,5,0,INR,{1}", first=1) == (1, {})
    assert acme.compare(first=5) == (0, {})


def test_a_providers_names_are_mapped_once_and_remembered(acme):
    acme.deposit("007")
    text = "Txn;Art;Betrag;Währung;Tag\n007;Einzahlung;100,00;INR;{2}\nx;Auskehrung;1,00;INR;{0}\n"
    missing = [(1, name) for name in ("reference", "type", "amount", "currency", "date")]
    unknown = [(1, heading) for heading in text.split("\n")[0].split(";")]
    assert places(acme.reconcile(text)) == missing + unknown
    mapped = zip(text.split("\n")[0].split(";"), missing, strict=True)
    columns = [f"--column={heading}={name}" for heading, (_, name) in mapped]
    assert places(acme.reconcile(text, *columns)) == [(2, "type"), (3, "type")]
    assert not Statement.objects.exists()
    types = ["--type=einzahlung=deposit", "--type=Auskehrung=ignore", "--slip-days=2"]
    for flags in ([*columns, *types], []):
        result = acme.reconcile(text, *flags)
        assert (result["matched"], result["exit"]) == (1, 0)
    assert acme.compare("007,deposit,100.00,0,INR,{0}") == (1, {})


def test_a_heading_that_differs_in_a_sign_is_another_now_and_when_remembered(acme):
    acme.deposit("d", fee=300)
    text = "reference,type,amount,Fee %,Fee,currency,date\nd,deposit,100,3.00,9.00,INR,{0}\n"
    assert places(acme.reconcile(text)) == [(1, "Fee %")]
    assert acme.reconcile(text, "--column", "Fee %=ignore")["different"] == ["d"]
    assert acme.reconcile(text, "--column", "Fee=fee")["different"] == ["d"]
    assert acme.compare("d,deposit,100,9,INR,{0}") == (0, {"different": ["d"]})


def test_a_line_that_moved_no_money_matches_no_payment(acme, cashier):
    for reference in ("denied", "retried"):
        acme.deposit(reference)
    cashier.post(f"{acme.send('pending', 500)}/paid")
    acme.send("unpaid", 500)
    text = """reference,type,status,amount,currency,date
denied,deposit,Denied,100,INR,{0}
retried,deposit,Failed,100,INR,{0}
retried,deposit,Gebucht,100,INR,{0}
pending,payout,Pending,5,INR,{0}
unpaid,payout,Pending,5,INR,{0}
never,deposit,Declined,1,INR,{0}
"""
    assert places(acme.reconcile(text)) == [(4, "status")]
    result = acme.reconcile(text, "--status", "gebucht=completed")
    assert [result[name] for name in ("matched", *LISTS)] == [1, ["denied", "pending"], [], []]
    assert acme.compare("pending,payout,5,0,INR,{1}", first=1) == (1, {})


@pytest.mark.parametrize("dated", ["{0}", "{1}"])
def test_a_payout_in_two_days_statements_is_a_break(acme, cashier, dated):
    cashier.post(f"{acme.send('w1', 500)}/paid")
    line = "w1,withdrawal,5,0,INR,"
    for _ in range(2):
        assert acme.compare(line + "{0}") == acme.compare(line + "{0}", last=5) == (1, {})
        assert acme.compare(line + dated, first=1) == (0, {"different": ["w1"]})
    assert Break.objects.get().detail == f"Another statement lists it too, dated {acme.day(0)}."


def test_a_payout_is_listed_twice_even_if_its_first_line_was_a_break(acme, cashier):
    payout = acme.send("w1", 500)
    acme.compare("w1,withdrawal,5,0,INR,{0}")
    cashier.post(f"{payout}/paid")
    assert acme.compare("w1,withdrawal,5,0,INR,{1}", first=1) == (0, {"different": ["w1"]})


def test_equal_chargebacks_on_two_days_are_two_lines(acme):
    acme.deposit("d")
    acme.charge_back("d", 2000)
    acme.charge_back("d", 2000)
    acme.compare("d,deposit,100,0,INR,{0}", "d,chargeback,20,0,INR,{0}")
    assert acme.compare("d,chargeback,20,0,INR,{1}", first=1) == (1, {})
    assert acme.compare("d,chargeback,20,0,INR,{1}", first=2)[0] == 0


def test_a_period_is_outstanding_until_its_days_are_covered_and_its_breaks_explained(acme, cashier):
    def outstanding():
        return [one[1:] for one in breaks.outstanding(acme.day(-3), acme.day(1))]

    assert outstanding() == []
    acme.deposit("a")
    assert outstanding() == [([acme.day(0), acme.day(1)], {})]
    acme.compare(last=1)
    assert outstanding() == [([], {acme.day(0): 1})]
    breaks.explain(breaks=Break.objects.all(), reason="Theirs is wrong", by=cashier.user)
    assert outstanding() == []
    acme.deposit("after the statement")
    assert outstanding() == [([acme.day(0)], {})]


def test_an_erased_players_payments_still_match_and_their_breaks_say_nothing(
    acme, cashier, manager, settings
):
    settings.CASINO_RETAIN_DAYS, them = 0, f"players/{acme.player.id}"
    acme.deposit("card-1")
    acme.deposit("card-2")
    lines = ("card-1,deposit,100,0,INR,{0}", "card-2,deposit,99,0,INR,{0}", "x,deposit,1,0,INR,{0}")
    found = acme.compare(*lines)
    breaks.explain(breaks=Break.objects.all(), reason="Her bank rounded it", by=cashier.user)
    cashier.post(f"{them}/withdrawals", amount=acme.player.balance, currency="INR")
    for step in ("close", "erase"):
        manager.post(f"{them}/{step}", reason="Asked")
    assert acme.compare(*lines) == found
    theirs = Break.objects.get(trouble="different")
    assert theirs.reference.startswith("erased:") and theirs.explanation == ""
    seal_waiting_rows()
    packed = bundle()
    assert faults() == judged(packed).findings == []
    assert b"rounded" not in gzip.decompress(packed)


def test_an_empty_fee_is_none_charged_and_a_missing_column_is_told(acme):
    for reference, fee in (("empty", 300), ("dash", 300), ("free", 0)):
        acme.deposit(reference, fee=fee)
    lines = (
        "empty,deposit,100,,INR,{0}",
        "dash,deposit,100,-,INR,{0}",
        "free,deposit,100,,INR,{0}",
    )
    assert acme.compare(*lines) == (1, {"different": ["dash", "empty"]})
    unread = acme.reconcile(HEADER + "\n".join(lines), "--column", "fee=ignore")
    assert (unread["matched"], unread["notes"][-1]) == (
        3,
        "No column is read as the fee, so no fee was compared.",
    )
