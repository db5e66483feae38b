from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from casino.users import tasks, throttling, tokens
from casino.users.addresses import network_of
from casino.users.models import Allowance
from ledger import sql
from tests.support.access import admin_login, api_login, bearing
from tests.support.people import problem
from tests.support.races import at_once
from tests.support.served import post_together


def statuses(person, times):
    return [bearing(person.token).status_code for _ in range(times)]


def wait(seconds):
    Allowance.objects.update(whole_again_at=F("whole_again_at") - timedelta(seconds=seconds))


def test_a_player_over_the_limit_is_told_how_long_to_wait(asha, ravi, manager, settings):
    settings.CASINO_PLAYER_REQUESTS_PER_MINUTE = 3
    assert statuses(asha, 5) == [200, 200, 200, 429, 429]
    refusal = bearing(asha.token)
    assert (problem(refusal), refusal["Retry-After"]) == ((429, "throttled"), "20")
    assert statuses(ravi, 1) + statuses(manager, 4) == [200] * 5
    wait(20)
    assert statuses(asha, 2) == [200, 429]


def test_a_second_token_brings_no_second_allowance(asha, settings):
    settings.CASINO_PLAYER_REQUESTS_PER_MINUTE = 1
    assert statuses(asha, 1) == [200]
    assert bearing(api_login("asha").json()["token"]).status_code == 429


def test_each_integration_has_an_allowance_of_its_own(manager, settings):
    settings.CASINO_STAFF_REQUESTS_PER_MINUTE = 1
    one, other = (tokens.mint(manager.user, timedelta(days=1), scopes=["watch"])[1] for _ in "12")
    calls = [bearing(token).status_code for token in (one, one, other, manager.token)]
    assert calls == [200, 429, 200, 200]


def test_an_idle_hour_saves_up_one_minute_and_no_more(asha, settings):
    settings.CASINO_PLAYER_REQUESTS_PER_MINUTE = 2
    statuses(asha, 1)
    wait(3600)
    assert statuses(asha, 3) == [200, 200, 429]


def test_zero_turns_a_limit_off(db):
    assert throttling.spend("anyone", 0) == 0
    assert not Allowance.objects.exists()


def test_both_doors_share_one_limit_per_address(db, settings):
    settings.CASINO_ANONYMOUS_REQUESTS_PER_MINUTE = 2
    assert [api_login(name).status_code for name in "abc"] == [401, 401, 429]
    assert api_login("d", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 429
    refusal = admin_login("e")[1]
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "30")
    assert refusal["Content-Type"].startswith("text/html")
    assert "Wait 30 seconds" in refusal.text
    assert Client(REMOTE_ADDR="192.0.2.2").get("/api/v1/auth/register").status_code == 200


def test_by_default_a_thousand_anonymous_requests_pass_at_once(db, rf):
    assert not any(throttling.spend_anonymously(rf.get("/")) for _ in range(1000))


@pytest.mark.parametrize(
    ("proxies", "forwarded", "counted"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "198.51.100.9, 192.0.2.1", "192.0.2.1"),
        (2, "198.51.100.9, 192.0.2.1, 10.0.0.1", "192.0.2.1"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "no\0address", "127.0.0.1"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "2001:db8::1:2:3:4", "2001:db8::/64"),
    ],
)
def test_only_trusted_proxies_say_who_is_calling(rf, settings, proxies, forwarded, counted):
    settings.CASINO_TRUSTED_PROXIES = proxies
    assert network_of(rf.get("/", headers={"X-Forwarded-For": forwarded})) == counted


@pytest.mark.django_db(transaction=True)
def test_the_limit_holds_across_connections_at_once():
    assert at_once([lambda: throttling.spend("asha", 3)] * 16).count(0) == 3


def test_counting_waits_for_no_disk(db):
    assert sql.run("SELECT relpersistence FROM pg_class WHERE relname = 'users_allowance'") == [
        ("u",)
    ]


def test_only_idle_callers_are_forgotten(db):
    throttling.spend("idle", 1)
    wait(61)
    throttling.spend("busy", 1)
    tasks.forget_expired()
    assert [str(allowance) for allowance in Allowance.objects.all()] == ["busy"]


def test_requests_that_are_identified_together_are_each_counted(settings, baccarat, asha, ravi):
    settings.CASINO_PLAYER_REQUESTS_PER_MINUTE = 3
    baccarat.betting_deal()
    Allowance.objects.all().delete()
    seed = f"tables/{baccarat.id}/seed", {"client_seed": "mine"}
    answers = post_together([(person, *seed) for person in [asha] * 5 + [ravi] * 2])
    assert [answer.status_code for answer in answers] == [200] * 3 + [429] * 2 + [200] * 2
