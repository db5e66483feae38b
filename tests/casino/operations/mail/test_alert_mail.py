import socket

import pytest

from casino.adminkit import alerts
from casino.adminkit.alerts import Notice
from casino.operations.models import AlertMailing
from casino.staff.models import StaffLog
from casino.users import staffing
from tests.support.admin_forms import send
from tests.support.mail import words_of
from tests.support.trading import BANKER_WINS, PLAYER_WINS, correct

ADDRESS = "manager@example.com"


@pytest.fixture
def subscribed(fires, manager, smtp, clock):
    manager.post("me/mail", email=ADDRESS, alerts=["fire"])
    return manager


def test_who_asked_is_told_of_the_raising_and_the_clearing(subscribed, fires, watch, smtp, auditor):
    auditor.post("me/mail", email="auditor@example.com")
    fires.append(Notice("On"))
    for _ in range(3):
        watch()
    fires.clear()
    for _ in range(3):
        watch()
    assert smtp.subjects() == smtp.subjects(ADDRESS) == ["Alert: Fire", "Cleared: Fire"]
    assert "https://casino.example/admin/access/mail/" in words_of(smtp.messages[0])


def test_a_hundred_occurrences_in_an_hour_make_five_messages(subscribed, fires, watch, smtp):
    for number in range(100):
        fires[:] = [Notice("On", key=number)]
        watch(36)
    watch(3600)
    assert smtp.subjects() == ["Alert: Fire", *(f"Alert: Fire ({n})" for n in (9, 17, 34, 39))]


def test_what_is_for_somebody_else_is_not_mailed(subscribed, fires, watch, smtp):
    fires.append(Notice("On", is_for=lambda user: user != subscribed.user))
    watch()
    assert smtp.messages == []


@pytest.mark.parametrize("change", [{"roles": ["cashier"]}, {"active": False}])
def test_nothing_goes_to_one_who_may_no_longer_see_it(
    subscribed, fires, watch, smtp, administrator, change
):
    act = staffing.set_roles if "roles" in change else staffing.set_active
    act(user=subscribed.user, by=administrator.user, reason="Moved", **change)
    fires.append(Notice("On"))
    watch()
    assert smtp.messages == []


def test_mail_waits_out_a_dead_server_and_a_hanging_one(subscribed, fires, watch, smtp, settings):
    smtp.stop()
    fires.append(Notice("On"))
    watch()
    assert "cannot be reached" in subscribed.get("me/mail")["problem"]
    settings.EMAIL_TIMEOUT = 0.05
    with socket.create_server(("127.0.0.1", smtp.port)):
        watch()
    assert "timed out" in subscribed.get("me/mail")["problem"]
    settings.EMAIL_TIMEOUT = 15
    smtp.start()
    watch(1)
    assert smtp.messages == []
    watch()
    watch()
    assert (smtp.subjects(), subscribed.get("me/mail")["problem"]) == (["Alert: Fire"], None)


def test_home_says_when_mail_is_failing(manager, watch, smtp):
    smtp.answer = lambda message: "451 Not now"
    manager.post("me/mail", email=ADDRESS, alerts=["silent_worker"])
    watch()
    assert "Mail failing" in [one["label"] for one in manager.all("alerts")]


def test_no_declared_alert_mails_its_text_or_link_unless_it_is_listed_here(
    administrator, watch, smtp, monkeypatch
):
    def about_a_player(now):
        return [Notice("asha is suspected of laundering.", "/admin/cases/asha/")]

    declared = {one.name: one for one in alerts.all_alerts()}
    assert {name for name, one in declared.items() if one.mail_text} == {
        *("silent_worker", "late_streams", "lobby_full", "table_stuck", "table_overdue"),
        *("table_paused_with_money", "long_deal", "table_standing_still", "feed_stalled"),
        *("audit_failed", "transparency_log_in_trouble", "restore_unconfirmed", "disk_low"),
        *("no_backup", "month_to_close", "withdrawals_to_decide", "withdrawals_to_send"),
        *("withdrawals_unconfirmed", "outbox_late", "table_against_the_odds"),
        "long_transaction",
    }
    private = {
        name: alerts.Alert(**vars(one) | {"find": about_a_player})
        for name, one in declared.items()
        if not one.mail_text
    }
    monkeypatch.setattr(alerts, "_declared", private)
    administrator.post("me/mail", email=ADDRESS, alerts=[*private])
    watch()
    assert len(smtp.messages) == len(private)
    said = " ".join(map(words_of, smtp.messages)).lower()
    assert [word for word in ("asha", "susp", "launder", "cases/") if word in said] == []


def test_a_bad_day_is_mailed_and_sealed_without_a_name(
    administrator, manager, cashier, new_baccarat, asha, ravi, watch, smtp, settings
):
    settings.CASINO_LARGE_WIN = {"INR": 100}
    every = administrator.get("me/mail")["alerts_offered"]
    administrator.post("me/mail", email=ADDRESS, alerts=every)
    table = new_baccarat(name="For asha")
    table.wager(asha, banker=1000)
    misread = table.deal(BANKER_WINS)
    cashier.post(f"players/{asha.id}/withdrawals", amount=asha.balance, currency="INR")
    correct(table, misread, PLAYER_WINS)
    ravi.post("me/complaints", text="asha cheats")
    ravi.post("me/withdrawal-requests", amount=100, currency="INR")
    cashier.post(f"players/{ravi.id}/adjustments", amount=5, currency="INR", reason="For ravi")
    table.wager(ravi, player=500)
    table.do(manager, "pause", reason="ravi is rude")
    manager.post("floor/stop", reason="asha again")
    watch()
    labels = {"Debt", "Case", "To decide", "To approve", "Paused", "Play stopped", "Win corrected"}
    assert {f"Alert: {label}" for label in labels} <= set(smtp.subjects())
    said = " ".join(map(words_of, smtp.messages))
    assert f"https://casino.example/admin/tables/table/{table.id}/change/" in said
    sealed = str(list(StaffLog.objects.filter(subject_type="alert").values()))
    assert [name for name in ("asha", "ravi", "omplaint") if name in said + sealed] == []
    assert asha.id not in said


def test_a_choice_must_be_ones_own_and_have_an_address(dealer):
    for body, code in [
        ({"alerts": ["silent_worker"]}, "email_required"),
        ({"email": ADDRESS, "alerts": ["open_case"]}, "invalid_choice"),
        ({"email": "a@example.com\nBcc: b@example.com"}, "invalid_email"),
        ({"email": "=?utf-8?q?a=0ABcc=3A_b?=@example.com"}, "invalid_email"),
        ({"email": "=?utf-8?q?b=40example.org=2C_a?=@example.com"}, "invalid_email"),
    ]:
        assert dealer.refusal("me/mail", **body) == (400, code)
    assert dealer.get("me/mail")["email"] == ""


def test_an_administrator_sets_addresses(administrator, dealer):
    assert administrator.post(f"staff/{dealer.id}/email", email=f" {ADDRESS} ")["email"] == ADDRESS
    new = {"username": "meera", "password": "a long enough phrase", "roles": ["dealer"]}
    assert administrator.post("staff", **new, email="m@example.com")["email"] == "m@example.com"
    assert StaffLog.objects.filter(action="email_changed", actor=administrator.user).count() == 2


def test_the_page_saves_choices_and_says_when_the_site_sends_no_mail(dealer, admin_as, settings):
    browser, page = admin_as(dealer), "/admin/access/mail/"
    assert "sends no mail" in browser.get(page).text
    send(browser, page, email=ADDRESS, alerts=["silent_worker"])
    assert list(AlertMailing.objects.values_list("alert", "user__email")) == [
        ("silent_worker", ADDRESS)
    ]
    settings.CASINO_SENDS_MAIL = True
    assert "sends no mail" not in browser.get(page).text
