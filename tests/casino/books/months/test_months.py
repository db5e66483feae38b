from datetime import UTC, date, datetime
from io import BytesIO, StringIO
from itertools import pairwise

import pytest
from django.core.management import CommandError, call_command
from python_calamine import CalamineWorkbook

from casino.audit.checks.acknowledgements import request_acknowledgement
from casino.audit.checks.runs import run_audit
from casino.books.months import closing, periods
from casino.books.months.checklist import checklist
from casino.books.months.models import MonthClose
from casino.evidence.seals.store import seal_waiting_rows
from casino.jobs.models import Job
from casino.jobs.running import run_queued_jobs
from casino.payments.statements import breaks
from casino.players import cashier as desk
from casino.players.adjustments import request_adjustment
from casino.players.models import Player
from casino.staff import approvals
from casino.tables import execution
from games.baccarat.commands import CorrectDeal
from games.core.refusals import Forbidden, Refused
from tests.support.evidence import faults
from tests.support.pages import Seen
from tests.support.people import Punter, staff
from tests.support.protections import deposit, exclude
from tests.support.trading import BANKER_WINS, adjust, correct, lose_match

MARCH, APRIL, MAY = (date(2041, month, 1) for month in (3, 4, 5))


@pytest.fixture(autouse=True)
def in_march(clock):
    clock.time = datetime(2041, 3, 10, tzinfo=UTC)


@pytest.fixture
def go_to(clock, manager, cashier, dealer, settings):
    def go(*moment):
        clock.time = datetime(2041, *moment, tzinfo=UTC)
        for person in (manager, cashier, dealer):
            person.__init__(person.user)  # signs in again

    return go


@pytest.fixture
def close(manager, second_manager):
    def prepare_and_sign(first_day):
        assert run_audit().sound
        prepared = closing.prepare(first_day=first_day, by=manager.user)
        approvals.approve(prepared.approval_id, by=second_manager.user)
        return MonthClose.objects.get(id=prepared.id)

    return prepare_and_sign


@pytest.fixture
def reconciled(monkeypatch):
    monkeypatch.setattr(breaks, "_unreconciled_days", lambda *period: [])


def sheets_of(client, close):
    answer = client.get(f"/admin/months/{close.id}/workbook/")
    book = CalamineWorkbook.from_filelike(BytesIO(b"".join(answer.streaming_content)))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def rechecked(*month):
    printed = StringIO()
    call_command("recheck_month", *month, stdout=printed)
    return printed.getvalue()


def test_a_closed_month_adds_up_and_stays_the_same_whatever_comes_later(
    baccarat, new_rummy, asha, ravi, upi, manager, close, go_to, reconciled, admin_as, settings
):
    upi.deposit(asha, 50_000, "pay_1", fee=1000)
    baccarat.wager(asha, banker=10_000)
    baccarat.wager(ravi, player=30_000)
    deal_id = baccarat.deal("2H 9S 3C KD")
    lose_match(new_rummy(deals=1, entry_fee=10_000, rake_bp=1000), ravi, asha)
    upi.withdrawal(asha, 20_000, until="paid")
    go_to(3, 31)
    ravi.__init__(ravi.user)
    upi.withdrawal(ravi, 5000)
    go_to(4, 2)
    march = close(MARCH)

    book = sheets_of(admin_as(manager), march)
    assert ["INR", 225, 2075, 0] in book["Summary"]
    assert book["Summary"][4][1].startswith("second-manager")
    assert book["Trial balance"][-1][:3] == ["INR", "Total", ""]
    opening, debited, credited, closing_debit, closing_credit = book["Trial balance"][-1][3:]
    assert (opening, debited, closing_debit, closing_credit) == (0, credited, 2300, 2300)
    assert ["INR", "Clearing: UPI", "Asset", 0, 500, 210, 290, 0] in book["Trial balance"]
    assert book["Revenue"][3:] == [
        ["INR", "Baccarat", 400, 200, 5, 0, 205],
        ["INR", "Rummy", 200, 180, 0, 20, 20],
        ["INR", "Total", 600, 380, 5, 20, 225],
    ]
    owed = [row[2] for row in book["Liability"][3:]]
    assert sum(owed[:-6]) == owed[-6] == sum(owed[-5:-1]) == 2075
    [reported] = manager.get("reports/liability", last_day="2041-03-31")["totals"]
    assert (reported["liability"], reported["held"]) == (207_500, 5000)

    correction = CorrectDeal(("9S", "2H", "KD", "3C"), deal_id, "Misread", "dealer")
    execution.execute(baccarat.id, correction, actor=manager.actor)
    upi.charge_back("pay_1", 50_000)
    settings.CASINO_DAY_TIME_ZONE, settings.CASINO_DAY_START_HOUR = "Asia/Kolkata", 6
    assert rechecked("2041-03") == "2041-03: The same as when it was signed.\n"
    assert sheets_of(admin_as(manager), march) == book
    assert faults() == []


def test_a_correction_of_a_closed_months_deal_counts_in_the_next_close(
    baccarat, asha, manager, close, go_to, admin_as
):
    def revenue(month):
        return sheets_of(admin_as(manager), month)["Revenue"][-1]

    baccarat.wager(asha, player=10_000)
    deal_id = baccarat.deal("2H 9S 3C KD")
    go_to(4, 2)
    march = close(MARCH)
    correct(baccarat, deal_id, "9S 2H KD 3C")
    go_to(5, 2)
    april = close(APRIL)

    assert revenue(march) == ["INR", "Total", 100, 0, 0, 0, 100]
    assert revenue(april) == ["INR", "Total", 0, 200, 0, 0, -200]
    [owed] = april.figures["liability"]
    assert (owed["opening"], owed["closing"]) == (90_000, 110_000)
    assert (rechecked().count("The same"), faults()) == (2, [])


def test_months_neither_overlap_nor_leave_a_gap_when_the_gaming_day_changes(
    asha, cashier, close, go_to, settings, manager, admin_as
):
    def deposit_at(*moment):
        go_to(*moment)
        cashier.post(f"players/{asha.id}/deposits", amount=1, currency="INR")

    deposit_at(3, 31, 20)
    deposit_at(4, 1)
    closes = [close(MARCH)]
    settings.CASINO_DAY_TIME_ZONE = "Asia/Kolkata"
    deposit_at(4, 30, 20)
    assert "April 2041 is over" in Seen(admin_as(manager), "/admin/").text
    for wrong in (MARCH, MAY):
        with pytest.raises(Refused, match="The next is April 2041"):
            close(wrong)
    closes.append(close(APRIL))
    settings.CASINO_DAY_TIME_ZONE = "America/Lima"
    go_to(6, 2)
    closes.append(close(MAY))

    assert all(one.ends_at == then.starts_at for one, then in pairwise(closes))
    owed = [one.figures["liability"][0] for one in closes]
    assert [one["moves"]["deposit"] for one in owed] == [100_001, 1, 1]
    assert all(one["closing"] == then["opening"] for one, then in pairwise(owed))
    assert rechecked().count("The same") == 3


def test_the_checklist_names_all_that_is_in_the_way(asha, new_player, upi, cashier, manager, go_to):
    def in_the_way():
        items = checklist(periods.closable()[0])
        return [one.text for item in items for one in item.obstacles]

    upi.deposit(asha, 5000, "pay_1")
    upi.withdrawal(asha, 700)
    upi.withdrawal(new_player(balance=10**9), 900)
    player = Player.objects.get(pk=asha.id)
    request_adjustment(player=player, amount=5, currency="INR", reason="Kind", by=cashier.user)
    run_audit()
    assert in_the_way()[0] == "It runs until 2041-04-01 00:00 UTC."
    go_to(4, 2)
    assert in_the_way() == [
        "It needs an audit of everything, begun after its end.",
        "UPI: 22 days are not reconciled, from 2041-03-10.",
        "Credit 0.05 INR to asha waits for a second person.",
        "Withdrawal of 7.00 INR, asked on 2041-03-10, is still requested.",
    ]
    with pytest.raises(Refused, match="March 2041 cannot be closed yet"):
        closing.prepare(first_day=MARCH, by=manager.user)


def test_a_manager_prepares_in_the_admin_and_only_another_signs(
    transactional_db, asha, manager, go_to, admin_as
):
    go_to(4, 2)
    run_audit()
    office = admin_as(manager)
    for _ in range(2):
        office.post("/admin/months/", {"month": "2041-03-01"})
        run_queued_jobs()
    prepared = MonthClose.objects.get()
    assert "waits for a second person" in Seen(office, "/admin/months/").text
    assert ["Signed by", "NOT SIGNED", "", ""] in sheets_of(office, prepared)["Summary"]
    for person in (manager, staff("auditor")):
        with pytest.raises(Forbidden):
            approvals.approve(prepared.approval_id, by=person.user)
    second = staff("manager")
    request = Seen(admin_as(second), f"/admin/staff/approval/{prepared.approval_id}/change/")
    assert "Owed to players at the end 1,000.00" in request.text
    approvals.approve(prepared.approval_id, by=second.user)

    office.post(f"/admin/months/{prepared.id}/")
    run_queued_jobs()
    assert {job.status for job in Job.objects.all()} == {"done"}
    assert "The ledger gives the same figures" in Seen(office, f"/admin/months/{prepared.id}/").text


def test_a_close_is_not_signed_if_it_or_the_ledger_changed_while_it_waited(
    asha, manager, second_manager, go_to, as_owner, undone
):
    go_to(4, 2)
    run_audit()
    prepared = closing.prepare(first_day=MARCH, by=manager.user)
    for damage, said in [
        ("UPDATE cases_monthclose SET figures = '7'", "changed in the database"),
        ("UPDATE ledger_entry SET at = at + interval '30 days'", "not those that were prepared"),
    ]:
        with undone():
            as_owner(damage)
            with pytest.raises(Refused, match=said):
                approvals.approve(prepared.approval_id, by=second_manager.user)


def test_the_audit_and_a_recheck_notice_a_close_that_was_edited_or_no_longer_recomputes(
    asha, close, go_to, as_owner, undone, manager, admin_as
):
    go_to(4, 2)
    march = close(MARCH)
    figure = "jsonb_set(figures, '{liability,0,closing}', '1')"
    for damage, said in [
        (f"UPDATE cases_monthclose SET figures = {figure}", "not what the staff log sealed"),
        ("UPDATE cases_monthclose SET ends_at = ends_at + '1 hour'", "not what the staff log"),
        ("UPDATE ledger_entry SET amount = amount * 2", "no longer gives its trial balance in INR"),
        ("DELETE FROM cases_monthclose", "is gone"),
    ]:
        with undone():
            as_owner(damage)
            assert any(said in one.detail for one in faults()), damage
            with pytest.raises(CommandError):
                rechecked("2041-03")
    as_owner("UPDATE cases_monthclose SET figures = '[]'")
    assert "Its figures are not shown" in Seen(admin_as(manager), f"/admin/months/{march.id}/").text
    program = staff("manager")
    for route in f"months/{march.id}", f"months/{march.id}/workbook":
        answer = program.request("GET", route)
        assert (answer.status_code, answer.json()["errors"][0]["code"]) == (409, "close_altered")


def test_the_daily_audit_works_a_month_out_again_once_in_each_cycle(asha, close, go_to, settings):
    settings.CASINO_AUDIT_CYCLE_DAYS = 3
    go_to(4, 5)
    close(MARCH)
    go_to(4, 5, 1)
    seal_waiting_rows()
    run_audit()
    counts = []
    for day in (6, 7, 8):
        go_to(4, day)
        counts.append(run_audit(only_new=True).checked.get("closed months", 0))
    assert sorted(counts) == [0, 0, 1]


def test_money_wrongly_let_in_holds_a_month_open_until_it_is_acknowledged(
    asha, cashier, manager, second_manager, close, go_to, admin_as, monkeypatch
):
    exclude(asha)
    monkeypatch.setattr(desk, "admit_inflow", lambda **asked: None)
    deposit(cashier, asha, 300)
    go_to(4, 2)
    run_audit()
    with pytest.raises(Refused, match="found faults"):
        closing.prepare(first_day=MARCH, by=manager.user)
    asked = request_acknowledgement(subject=asha.user, reason="Returned", by=manager.user)
    approvals.approve(asked.id, by=second_manager.user)
    go_to(4, 3)
    assert "Sound but for 1 acknowledged" in str(sheets_of(admin_as(manager), close(MARCH)))


def test_a_program_prepares_reads_and_rechecks_a_close(transactional_db, asha, manager, go_to):
    go_to(4, 2)
    program = staff("manager")
    assert program.refusal("months", month="2041-03-02") == (400, "invalid")
    assert program.refusal("months", month="2041-03-01") == (409, "month_not_ready")
    run_audit()
    assert program.request("POST", "months", {"month": "2041-03-01"}).status_code == 202
    run_queued_jobs()
    [close] = program.all("months")
    route = f"months/{close['id']}"
    assert (close["month"], close["status"]) == ("2041-03-01", "pending")
    assert program.get(route)["figures"]["liability"][0]["closing"] == 1000_00
    workbook = b"".join(program.request("GET", f"{route}/workbook").streaming_content)
    assert "Trial balance" in CalamineWorkbook.from_filelike(BytesIO(workbook)).sheet_names
    job = program.request("POST", f"{route}/recheck", {}).json()
    run_queued_jobs()
    assert program.get(f"jobs/{job['id']}")["status"] == "done"


def test_a_close_has_the_bank_and_lists_what_was_booked_after_its_month(
    asha, upi, manager, close, go_to, admin_as
):
    upi.deposit(asha, 50_000, "pay_1", fee=1000)
    upi.settle(40_000, "set_1")
    go_to(4, 2)
    lines = ("pay_1", "deposit", 50_000, 2000), ("set_1", "settlement", 40_000)
    upi.statement(first_day=date(2041, 3, 11), day=date(2041, 3, 31))
    upi.book(*upi.breaks(*lines, day=date(2041, 3, 10)))

    book = sheets_of(admin_as(manager), close(MARCH))
    assert ["INR", "Bank", "Asset", 0, 400, 0, 400, 0] in book["Trial balance"]
    assert ["INR", "Clearing: UPI", "Asset", 0, 500, 410, 90, 0] in book["Trial balance"]
    assert [row[1:3] for row in book["Booked afterwards"][3:]] == [
        ["Clearing: UPI", -10],
        ["Provider's fees: UPI", 10],
    ]


def test_a_close_has_test_accounts_apart_and_no_play_money(
    baccarat, asha, manager, cashier, close, go_to, admin_as
):
    details = {"username": "tess", "password": "seven green parrots", "reason": "Checks"}
    tess = Punter(
        Player.objects.get(pk=manager.post("players/test-accounts", **details)["id"]).user
    )
    adjust(tess, 50_000, "To test with", by=cashier, approver=manager)
    asha.post("me/play-money")
    baccarat.wager(tess, player=30_000)
    baccarat.deal(BANKER_WINS)
    go_to(4, 2)
    book = sheets_of(admin_as(manager), close(MARCH))
    assert ["INR", 0, 1000, 0] in book["Summary"]
    assert ["INR", "Gross revenue", 300] in book["Test accounts"]
    assert ["INR", "Held at the end", 200] in book["Test accounts"]
    assert "FUN" not in repr(book)
    rechecked()
