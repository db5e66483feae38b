from datetime import UTC, datetime

import pytest

from casino.adminkit import alerts as declared
from casino.audit.checks.runs import run_audit
from casino.audit.models import AuditRun
from casino.evidence.history import sequencer
from casino.tables import deadlines, heartbeats
from casino.tables.models import Table
from tests.support.admin_forms import send
from tests.support.pages import Seen
from tests.support.people import Person, UserFactory
from tests.support.trading import BANKER_WINS, PLAYER_WINS, TIE, correct


@pytest.fixture
def home(admin_as):
    return lambda person, **query: admin_as(person).get("/admin/", query)


def run_the_background():
    heartbeats.beat(heartbeats.Process.WORKER)
    sequencer.place_waiting_rows()


@pytest.fixture
def alerts(home):
    def labels(person):
        run_the_background()
        return [alert.label for alert in home(person).context["alerts"]]

    return labels


def test_todays_figures_are_those_of_the_deals_played(home, manager, baccarat, asha, ravi):
    baccarat.wager(asha, banker=1000)
    baccarat.wager(ravi, player=3000)
    baccarat.deal("2S 9H KD QC")
    baccarat.wager(asha, tie=500)
    page = home(manager, currency="nonsense").context
    assert dict(page["figures"]) == {
        "Turnover": [(4000, "INR")],
        "Gross gaming revenue": [(2050, "INR")],
        "Commission": [(50, "INR")],
        "Rake": [(0, "INR")],
    }
    assert page["chart"]["series"][0]["amounts"] == ["0.00"] * 29 + ["40.00"]
    assert [(row.in_play, row.total) for row in page["liability"]] == [(500, 200_000 - 2050)]


def test_each_role_sees_only_its_own_parts(home, manager, dealer, cashier, auditor):
    def parts(person):
        every = ("Gross gaming", "Player liability", "Live tables", "Stop new play")
        text = home(person).text
        return [part for part in every if part in text]

    assert parts(manager) == ["Gross gaming", "Player liability", "Live tables", "Stop new play"]
    assert parts(auditor) == ["Gross gaming", "Player liability", "Live tables"]
    assert parts(cashier) == ["Player liability"]
    assert parts(dealer) == ["Live tables"]


def test_search_is_offered_only_to_those_who_may_see_some_record(home, dealer):
    assert home(dealer).text.count('"/admin/find/"') == 2
    page = home(Person(UserFactory(is_staff=True)))
    assert page.status_code == 200
    assert "/admin/find/" not in page.text


def test_a_worker_that_falls_silent_is_reported(home, alerts, manager, clock):
    assert alerts(manager) == []
    clock.advance(seconds=16)
    assert [alert.label for alert in home(manager).context["alerts"]] == ["Silent worker"]


def test_a_deal_that_nobody_moves_on_is_overdue_and_then_long(
    alerts, manager, cashier, baccarat, clock
):
    baccarat.betting_deal()
    clock.advance(seconds=16)
    assert alerts(manager) == []
    clock.advance(seconds=5)
    assert alerts(manager) == ["Overdue"]
    clock.advance(minutes=30)
    assert alerts(manager) == ["Overdue", "Long deal"]
    assert alerts(cashier) == []
    Table.objects.update(deadline_failures=3)
    assert alerts(manager) == ["Table stuck", "Long deal"]


def test_a_request_is_shown_to_who_asked_and_who_can_decide(
    admin_as, alerts, manager, dealer, cashier, baccarat
):
    deal_id = baccarat.deal("2S 9H KD QC")
    send(admin_as(dealer), f"/admin/corrections/{deal_id}/?cards=9S2HKDQC", reason="Swapped")
    assert [alerts(one) for one in (manager, dealer, cashier)] == [
        ["To approve"],
        ["You asked"],
        [],
    ]


def test_a_failed_audit_stands_until_a_full_one_is_sound(alerts, auditor, manager, clock):
    def audit(status, **details):
        clock.advance(minutes=1)
        times = {"requested_at": clock.time, "finished_at": clock.time}
        AuditRun.objects.create(status=status, origin="schedule", **times, **details)

    audit("faulty", fault_count=2)
    audit("interrupted")
    audit("sound", since=clock.time)
    assert alerts(auditor) == alerts(manager) == ["Audit failed"]
    audit("sound")
    assert alerts(auditor) == []


def test_a_large_win_is_reported_to_those_who_see_the_ledger(
    alerts, manager, dealer, baccarat, asha, settings
):
    settings.CASINO_LARGE_WIN = {"INR": 1000}
    baccarat.wager(asha, banker=1000)
    baccarat.deal("2S 9H KD QC")
    assert (alerts(manager), alerts(dealer)) == (["Large win"], [])


def test_a_corrected_win_is_replaced_by_what_was_given_back_and_the_debt(
    home, manager, dealer, cashier, baccarat, asha, settings, clock
):
    def told(person):
        run_the_background()
        return [(alert.label, alert.text) for alert in home(person).context["alerts"]]

    settings.CASINO_LARGE_WIN = {"INR": 1000}
    baccarat.wager(asha, banker=2000)
    deal_id = baccarat.deal(BANKER_WINS)
    cashier.post(f"players/{asha.id}/withdrawals", amount=asha.balance - 480, currency="INR")
    correct(baccarat, deal_id, PLAYER_WINS)
    debt = ("Debt", "asha owes 34.20 INR.")
    given_back = "39.00 INR at Baccarat: 4.80 INR from the wallet, and 34.20 INR as a debt."
    assert told(manager) == [debt, ("Win corrected", f"asha had to give back {given_back}")]
    assert (told(cashier), told(dealer)) == ([debt], [])
    correct(baccarat, deal_id, BANKER_WINS)
    assert told(manager) == [("Large win", "asha won 20.00 INR at Baccarat.")]


def test_a_win_that_is_corrected_twice_is_told_as_it_stands_after_both(
    home, manager, baccarat, asha, settings
):
    settings.CASINO_LARGE_WIN = {"INR": 1000}
    baccarat.wager(asha, banker=2000)
    deal_id = baccarat.deal(BANKER_WINS)
    correct(baccarat, deal_id, PLAYER_WINS)
    correct(baccarat, deal_id, TIE)
    run_the_background()
    [told] = home(manager).context["alerts"]
    assert (told.text, asha.net) == ("asha had to give back 19.00 INR at Baccarat.", 0)


def test_home_begins_a_new_day_at_midnight_in_the_gaming_days_zone(home, clock, request, settings):
    def shown():
        run_the_background()
        page = home(manager).context
        turnover, labels = dict(page["figures"])["Turnover"], [one.label for one in page["alerts"]]
        return page["today"].day, turnover, page["chart"]["series"][0]["amounts"][-2:], labels

    settings.CASINO_DAY_TIME_ZONE, settings.CASINO_LARGE_WIN = "Asia/Kolkata", {"INR": 1000}
    clock.time = datetime(2041, 3, 10, 18, 29, 55, tzinfo=UTC)
    manager, baccarat, asha = map(request.getfixturevalue, ("manager", "baccarat", "asha"))
    baccarat.wager(asha, banker=1000)
    baccarat.deal(BANKER_WINS)
    baccarat.wager(asha, player=300)
    assert shown() == (10, [(1000, "INR")], ["0.00", "10.00"], ["Large win"])
    clock.advance(seconds=5)
    assert shown() == (11, [(0, "INR")], ["10.00", "0.00"], [])
    baccarat.deal(BANKER_WINS)
    assert shown() == (11, [(300, "INR")], ["10.00", "3.00"], [])


def test_an_audit_that_finds_an_edited_event_is_shown_with_the_way_to_it(
    home, manager, played, as_owner
):
    as_owner("UPDATE tables_event SET salt = '00' WHERE version = 2")
    run = run_audit()
    [told] = [one for one in home(manager).context["alerts"] if one.label == "Audit failed"]
    assert told.url == f"/admin/audit/auditrun/{run.id}/change/"
    assert f"found {run.fault_count} fault" in told.text


def test_a_table_that_really_cannot_deal_is_reported_until_it_is_rescued(
    home, manager, new_baccarat, settings, clock
):
    def told():
        run_the_background()
        return [(alert.text, alert.url) for alert in home(manager).context["alerts"]]

    table = new_baccarat(name="Salon", dealing="automatic")
    page = f"/admin/tables/table/{table.id}/change/"
    settings.CASINO_SHUFFLE_KEY = bytes(32)
    table.expire()
    assert told() == [("Salon cannot move on because its deadline fails.", page)]
    for _ in range(2):
        deadlines.apply_due_deadlines()
    assert told() == [("Salon was paused because its deadline fails.", page)]
    table.do(manager, "void", reason="Its key is lost")
    assert told() == []


def test_a_long_deal_is_no_longer_reported_once_it_ends(alerts, manager, baccarat, clock):
    baccarat.betting_deal()
    baccarat.expire()
    clock.advance(minutes=30)
    assert alerts(manager) == ["Long deal"]
    baccarat.deal("2S 9H KD QC")
    assert alerts(manager) == []


def test_a_new_alert_is_one_declaration_that_home_and_the_metrics_read(
    manager, dealer, admin_as, client, settings, monkeypatch
):
    declared.all_alerts()
    monkeypatch.setattr(declared, "_declared", dict(declared._declared))

    @declared.alert("Cold tea", "bad", "tables.manage_table")
    def cold_tea(now):
        return (declared.Notice(f"Cup {number} is cold.") for number in range(7))

    shown = Seen(admin_as(manager), "/admin/").text
    assert "Cold tea Cup 4 is cold. Cold tea And 2 like these." in shown
    assert "Cold tea" not in Seen(admin_as(dealer), "/admin/").text
    settings.CASINO_METRICS_TOKEN = "scraper"
    metrics = client.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
    assert 'casino_alert{alert="cold_tea",tone="bad"} 7.0' in metrics
