from casino import days
from casino.evidence.seals.store import seal_waiting_rows
from casino.payments.models import Payment
from casino.payments.statements import breaks
from casino.payments.statements.models import Break, Statement
from tests.support.acme import HEADER
from tests.support.evidence import faults
from tests.support.files import run
from tests.support.pages import Seen


def withdraw(cashier, place=-1):
    id = list(Statement.objects.order_by("id"))[place].id
    return cashier.post(f"statements/{id}/withdraw", reason="The wrong file")


def still_open():
    return sorted(one.reference for one in Break.objects.open())


def test_a_withdrawn_statement_takes_its_breaks_and_matches_with_it(acme, cashier):
    acme.deposit("a")
    lines = ("a,deposit,100,0,INR,{0}", "x,deposit,1,0,INR,{0}")
    acme.compare(*lines)
    gone = withdraw(cashier)
    assert (gone["withdrawn_because"], gone["open_break_count"]) == ("The wrong file", 0)
    assert cashier.all("breaks") == breaks.with_open_breaks(9) == []
    assert cashier.all("breaks", statement=gone["id"])[0]["withdrawn_at"]
    [lacking] = breaks.outstanding(acme.day(0), acme.day(0))
    assert lacking[1:] == ([acme.day(0)], {})
    for step in ("withdraw", "explain"):
        refusal = cashier.refusal(f"statements/{gone['id']}/{step}", reason="Again")
        assert refusal == (409, "statement_withdrawn")
    assert acme.compare("a,deposit,100,0,INR,{1}", first=1) == (1, {})
    withdraw(cashier)
    assert acme.compare(*lines) == (1, {"missing_here": ["x"]})
    [(statement, count)] = breaks.with_open_breaks(9)
    assert (statement.withdrawn_at, count) == (None, 1)
    seal_waiting_rows()
    assert faults() == []


def test_a_break_stays_while_another_statement_shows_it(acme, cashier):
    acme.compare("x,deposit,1,0,INR,{0}", "y,deposit,1,0,INR,{0}")
    acme.compare("x,deposit,1,0,INR,{0}", last=3)
    withdraw(cashier, 0)
    assert still_open() == ["x"]
    assert breaks.with_open_breaks(9) == [(Statement.objects.standing().get(), 1)]


def test_a_break_that_it_closed_opens_again(acme, cashier):
    acme.deposit("slow")
    acme.compare()
    acme.compare("slow,deposit,100,0,INR,{1}", first=1)
    assert still_open() == []
    withdraw(cashier)
    assert still_open() == ["slow"]


def test_a_break_that_it_caused_closes(acme, cashier):
    acme.deposit("a")
    acme.compare("a,deposit,100,0,INR,{0}", first=1)  # under the wrong day
    assert acme.compare("a,deposit,100,0,INR,{0}") == (0, {"different": ["a"]})
    withdraw(cashier, 0)
    assert breaks.outstanding(acme.day(0), acme.day(0)) == []


def test_a_statement_is_replaced_only_by_a_file_that_can_be_read(acme, cashier):
    acme.deposit("a")
    explained = "x,deposit,1,0,INR,{0}\n"
    old = acme.reconcile(HEADER + explained + "a,deposit,10,0,INR,{0}")["statement"]
    breaks.explain(breaks=Break.objects.filter(reference="x"), reason="A test", by=cashier.user)
    assert acme.reconcile("nonsense", "--replaces", old)["errors"]
    assert still_open() == ["a"]
    mended = HEADER + explained + "a,deposit,100,0,INR,{0}"
    new = acme.reconcile(mended, "--replaces", old)
    assert (new["matched"], still_open()) == (1, [])
    assert cashier.get(f"statements/{old}")["replaced_by"] == new["statement"]
    assert [one["explanation"] for one in cashier.all("breaks")] == ["A test"]
    assert "has been withdrawn" in acme.reconcile(mended, "--replaces", old)["errors"][0]["detail"]


def test_a_statement_of_days_still_to_come_is_refused(acme):
    period = f"--from={days.today()}", f"--to={acme.day(1)}"
    [error] = run("reconcile", HEADER, "--provider=acme", "--by=cashier", *period)["errors"]
    assert error["detail"].startswith(f"{acme.day(1)} is still to come.")
    assert not Statement.objects.exists()


def test_what_was_booked_from_a_wrong_file_stays_and_the_right_file_shows_it(
    acme, cashier, manager, admin_as
):
    def replace_and_book(fee):
        old = Statement.objects.standing().first()
        flags = ["--replaces", str(old.id)] if old else []
        acme.reconcile(f"{HEADER}a,deposit,100,{fee},INR,{{0}}", *flags)
        [one] = Break.objects.open()
        asked = cashier.post(f"breaks/{one.id}/bookings", reason="As they say")
        manager.post(f"approvals/{asked['id']}/approve")

    acme.deposit("a", fee=200)
    replace_and_book(9)
    withdraw(cashier)
    assert Payment.objects.as_amended().get().booked_fee == 900
    for fee in (2, 9):
        replace_and_book(fee)
    id = acme.reconcile(HEADER + "a,deposit,100,9,INR,{0}")["statement"]
    assert [one["fee"] for one in cashier.all(f"statements/{id}/matches")] == [900]
    page = Seen(admin_as(cashier), f"/admin/statements/{id}/", matches="")
    assert page.text.count("100.00 INR 9.00 INR") == 2
