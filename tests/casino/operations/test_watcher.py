from datetime import timedelta
from uuid import uuid4

import pytest

from casino.adminkit import alerts
from casino.adminkit.alerts import Notice
from casino.operations import watcher
from casino.staff.models import StaffLog
from casino.users import staffing, tokens
from tests.support.evidence import faults
from tests.support.people import Person, problem, staff
from tests.support.races import at_once


def heard(person, **query):
    items = person.get("feed", limit=1000, **query)["results"]
    return [(one["type"], one["data"]) for one in items if one["type"].startswith("alert.")]


def types(person, **query):
    return [kind for kind, _ in heard(person, **query)]


def program(issuer, *scopes):
    caller = Person(issuer.user)
    terms = {"scopes": [*scopes], "operator_id": "operator" if "operator_site" in scopes else None}
    caller.token = tokens.mint(issuer.user, timedelta(days=1), name="Pager", **terms)[1]
    return caller


def test_an_occurrence_is_raised_once_and_cleared_once_with_ids_alone(fires, watch, manager):
    record = str(uuid4())
    for minutes in range(3):
        fires[:] = [Notice(f"asha has burnt for {minutes} min.", f"/admin/{record}/?q=asha")]
        watch()
    fires.clear()
    for _ in range(4):
        watch()
    (first, raised), (second, cleared) = heard(manager, types="alert.*")
    assert (first, second, raised) == ("alert.raised", "alert.cleared", cleared)
    assert raised | {"occurrence": 0} == {
        **{"occurrence": 0, "alert": "fire", "label": "Fire"},
        **{"tone": "bad", "record": record},
    }
    assert "asha" not in str(list(StaffLog.objects.filter(subject_type="alert").values()))
    assert faults() == []


def test_an_alert_that_flaps_for_an_hour_is_raised_a_few_times(fires, watch, manager):
    for _ in range(30):
        fires.append(Notice("On"))
        watch(30)
        fires.clear()
        watch(30)
        watch(60)
    assert types(manager) == ["alert.raised", "alert.cleared"] * 2 + ["alert.raised"]


def test_none_is_cleared_for_being_crowded_out(fires, watch, manager, monkeypatch):
    monkeypatch.setattr(watcher, "MOST_WATCHED", 30)
    fires += [Notice("On", key=number) for number in range(30)]
    watch()
    fires.insert(0, Notice("On", key="newest"))
    for _ in range(3):
        watch()
    assert types(manager) == ["alert.raised"] * 31


def test_an_alert_that_fails_is_not_cleared_and_stops_no_other(fires, watch, manager):
    fires.append(Notice("On"))
    watch()
    fires[:] = [None]

    @alerts.alert("Flood", "bad", None)
    def flood(now):
        yield Notice("Wet")

    for _ in range(3):
        watch()
    assert [(kind, data["alert"]) for kind, data in heard(manager)] == [
        ("alert.raised", "fire"),
        ("alert.raised", "flood"),
    ]


def test_a_costly_alert_is_looked_for_less_often(fires, watch, monkeypatch):
    looks = []

    @alerts.alert("Costly", "info", None)
    def costly(now):
        return looks.append(now) or []

    monkeypatch.setattr(watcher, "REST_PER_SECOND", 10**12)
    for _ in range(11):
        watch(60)
    assert [later - looks[0] for later in looks[1:]] == [timedelta(minutes=10)]


def test_the_feed_has_only_the_alerts_that_its_reader_may_see(fires, watch, manager, auditor):
    @alerts.alert("To close", "info", "cases.close_month")
    def managers_only(now):
        yield Notice("Close it")

    fires.append(Notice("Hers", is_for=lambda user: user == auditor.user))
    watch()
    assert [data["alert"] for _, data in heard(manager)] == ["managers_only"]
    assert [data["alert"] for _, data in heard(auditor)] == ["fire"]


def test_a_token_hears_of_alerts_only_with_their_scope(fires, watch, administrator, asha):
    @alerts.alert("For all", "bad", None)
    def for_all_staff(now):
        yield Notice("Everybody")

    watch()
    operator = program(administrator, "operator_site", "read_feed", "read_cases", "webhooks")
    assert types(operator) == []
    for caller, route in [(operator, "feed?types=alert.*"), (operator, "alerts"), (asha, "alerts")]:
        assert problem(caller.request("GET", route)) == (403, "permission_denied")
    pager = program(administrator, "read_feed", "alerts")
    assert types(pager) == ["alert.raised"]
    assert [one["text"] for one in pager.get("alerts")["results"]] == ["Everybody"]


def test_the_route_gives_what_home_shows(manager, cashier, dealer, asha, admin_as):
    asha.post("me/complaints", text="Slow")
    manager.post("floor/stop", reason="Drill")
    for person, count in ((manager, 3), (cashier, 1), (dealer, 2)):
        shown = admin_as(person).get("/admin/").context["alerts"]
        given = [one for one in person.all("alerts") if one["alert"] != "feed_stalled"]
        assert [(one["label"], one["tone"], one["text"]) for one in given] == [
            (one.label, one.tone, one.text) for one in shown
        ]
        assert len(given) == count


def test_a_webhook_whose_maker_has_left_says_so(settings, manager, administrator, clock):
    settings.CASINO_WEBHOOK_PRIVATE_HOSTS = ["127.0.0.1"]
    leaver = staff("manager")
    route = (
        f"webhooks/{leaver.post('webhooks', url='http://127.0.0.1:9/', types=['alert.*'])['id']}"
    )
    staffing.set_active(user=leaver.user, active=False, by=administrator.user, reason="Left")
    assert "gets no alerts" in manager.get(route)["problem"]
    assert manager.post(route)["problem"] == ""


@pytest.mark.django_db(transaction=True)
def test_processes_that_look_at_once_raise_it_once(fires, monkeypatch):
    monkeypatch.setattr(watcher, "CLAIM", timedelta(days=-1))  # as if each claim had run out
    fires.append(Notice("On"))
    at_once([watcher.look] * 6)
    assert StaffLog.objects.filter(action="alert_raised").count() == 1


def test_search_finds_an_occurrence_by_the_id_in_the_staff_log(fires, watch, auditor, admin_as):
    fires.append(Notice("On"))
    watch()
    row = StaffLog.objects.filter(subject_type="alert").latest("id")
    found = admin_as(auditor).get("/admin/find/", {"q": row.subject_id})
    assert str(row.id) in found["Location"]
