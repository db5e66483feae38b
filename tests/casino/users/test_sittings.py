"""A sitting's time and net, reality checks, idle sign-ins, barred countries and withdrawals."""

from copy import copy
from datetime import datetime, timedelta

import pytest
from django.db.models import F

from casino.runtime.environment import country_codes
from casino.runtime.errors import CannotStart
from casino.users import tokens
from casino.users.models import Token
from tests.support.people import PASSWORD, problem


def sign_in_again(player, clock):
    """The same player, under a sign-in that starts now."""
    again = copy(player)
    again.token = tokens.issue_token(player.user)
    row_of(again).update(created_at=clock.time)
    return again


def row_of(player):
    return Token.objects.filter(digest=tokens.digest_of(player.token))


def minutes_left(sitting, player):
    """By the database's own clock, as a token's life is."""
    made = row_of(player).get().created_at
    return round((datetime.fromisoformat(sitting["expires_at"]) - made) / timedelta(minutes=1))


def test_the_net_is_of_what_has_ended_since_signing_in(baccarat, new_baccarat, asha, ravi, clock):
    baccarat.wager(asha, player=5000)
    baccarat.deal("9S 2H KD 3C")
    baccarat.wager(asha, banker=1000, tie=100)
    baccarat.wager(ravi, banker=700)
    clock.advance(seconds=1)
    here = sign_in_again(asha, clock)
    assert here.get("me/session")["net"] == {}
    baccarat.deal("2S 9H 3D KC")
    baccarat.wager(here, player=300)
    baccarat.do(baccarat.manager, "void", reason="A card fell")
    baccarat.wager(here, player=200)
    assert here.get("me/session")["net"] == {"INR": 950 - 100}


def test_a_match_counts_as_its_prize_less_its_fee(new_rummy, asha, ravi, clock):
    table, players = new_rummy(deals=1), [sign_in_again(one, clock) for one in (asha, ravi)]
    table.seat(asha, ravi)
    table.lose_deal(asha)
    assert [one.get("me/session")["net"] for one in players] == [
        {"INR": one.net} for one in players
    ]
    assert asha.net < 0 < ravi.net


def test_only_a_sign_in_that_shows_the_check_is_stopped_until_it_answers(baccarat, asha, clock):
    shows, program = sign_in_again(asha, clock), sign_in_again(asha, clock)
    shows.post("me/session", shows_reality_check=True)
    clock.advance(minutes=59)
    shows.post("me/session/reality-check")  # too soon to count
    baccarat.wager(shows, tie=100)
    baccarat.deal("9S 2H KD 3C")
    clock.advance(minutes=1)
    for dodge in ({"shows_reality_check": False}, {"shows_reality_check": True}):
        shows.post("me/session", reality_check_minutes=120, **dodge)
        refusal = baccarat.refusal(shows, "wagers", **baccarat.slip(tie=100))
        assert refusal == (409, "reality_check_due")
    baccarat.wager(program, tie=100)
    assert program.get("me/session")["reality_check_due_at"] is None

    due_at = shows.post("me/session/reality-check")["reality_check_due_at"]
    assert datetime.fromisoformat(due_at) == clock.time + timedelta(minutes=120)
    baccarat.wager(shows, tie=100)


def test_a_shorter_interval_holds_at_once_for_every_sign_in_and_the_next(asha, clock):
    phone = sign_in_again(asha, clock)
    phone.post("me/session", shows_reality_check=True)
    asha.post("me/session", reality_check_minutes=15)
    later = sign_in_again(asha, clock).post("me/session", shows_reality_check=True)
    for sitting in (phone.get("me/session"), later):
        due_at = datetime.fromisoformat(sitting["reality_check_due_at"])
        assert due_at == clock.time + timedelta(minutes=15)


def test_a_new_launch_carries_on_the_sitting_and_puts_off_no_check(baccarat, asha, ravi, clock):
    def launched(player=asha):
        again = sign_in_again(player, clock)
        return again, again.post("me/session", shows_reality_check=True, idle_seconds=0)

    first, began = launched()
    baccarat.wager(first, tie=100)
    baccarat.deal("9S 2H KD 3C")
    clock.advance(minutes=59)
    launched()
    row_of(first).delete()
    clock.advance(minutes=1)
    third, sitting = launched()
    assert (sitting["started_at"], sitting["net"]) == (began["started_at"], {"INR": -100})
    sign_in_again(asha, clock).post("me/session/reality-check")  # which was never shown it
    assert baccarat.refusal(third, "wagers", **baccarat.slip(tie=100)) == (409, "reality_check_due")
    baccarat.wager(launched(ravi)[0], tie=100)

    answered = third.post("me/session/reality-check")
    assert launched()[1]["reality_check_due_at"] == answered["reality_check_due_at"]


@pytest.mark.parametrize("activity", [{"idle_seconds": 1800}, {}], ids=["ended", "never reported"])
def test_a_sign_in_after_a_break_begins_a_new_sitting(asha, clock, activity):
    sign_in_again(asha, clock).post("me/session", shows_reality_check=True, **activity)
    clock.advance(minutes=40 if activity else 90)
    sitting = sign_in_again(asha, clock).post("me/session", shows_reality_check=True)
    times = [datetime.fromisoformat(sitting[one]) for one in ("started_at", "reality_check_due_at")]
    assert times == [clock.time, clock.time + timedelta(minutes=60)]


def test_a_check_never_interrupts_a_match(rummy, asha, ravi, clock):
    rummy.seat(asha, ravi)
    Token.objects.update(reality_check_due_at=clock.time)
    rummy.pass_turn()
    assert rummy.pass_turn()["state"]["turn_number"] == 3


def test_activity_moves_the_end_of_a_sign_in_and_never_past_its_life(asha):
    asha.token = tokens.issue_token(asha.user, timedelta(minutes=50))

    def report(idle_seconds):
        return minutes_left(asha.post("me/session", idle_seconds=idle_seconds), asha)

    def wait(minutes):
        times = ("created_at", "expires_at", "latest_expiry")
        row_of(asha).update(**{name: F(name) - timedelta(minutes=minutes) for name in times})

    assert report(0) == 30
    wait(10)
    assert report(120) == 38
    assert report(1200) == 38  # from another tab
    wait(20)
    assert report(0) == 50


def test_an_idle_sign_in_ends_and_cannot_be_woken(asha):
    asha.post("me/session", idle_seconds=1800)
    assert asha.refusal("me/session", idle_seconds=0) == (401, "token_expired")


def test_a_sign_in_too_many_does_not_end_the_one_in_use(asha):
    for _ in range(tokens.MAX_SIGN_INS - 1):
        in_use = tokens.issue_token(asha.user)
    asha.token = in_use
    asha.post("me/session", idle_seconds=0)
    tokens.issue_token(asha.user)
    assert row_of(asha).exists()


def test_where_countries_are_barred_a_players_must_be_known(baccarat, asha, cashier, settings):
    settings.CASINO_BARRED_COUNTRIES = {"IN"}
    assert baccarat.refusal(asha, "wagers", **baccarat.slip(tie=100)) == (409, "country_required")
    cashier.post(f"players/{asha.id}/profile", country="np")
    baccarat.wager(asha, tie=100)


def test_where_countries_are_barred_registering_asks_for_one(db, client, settings):
    settings.CASINO_SELF_REGISTRATION, settings.CASINO_BARRED_COUNTRIES = True, {"IN"}
    route, json = "/api/v1/auth/register", "application/json"
    assert "NP" in client.get(route).json()["countries"]
    details = {"username": "meera", "password": PASSWORD, "date_of_birth": "1990-01-01"}
    assert problem(client.post(route, details, json))[:2] == (400, "required")
    assert client.post(route, details | {"country": "NP"}, json).status_code == 201


def test_the_list_of_countries_is_read_as_people_type_it(monkeypatch):
    monkeypatch.setenv("LIST", "in, us GB,")
    assert country_codes("LIST") == {"IN", "US", "GB"}
    for wrong in ("UK", "EU", "India"):
        monkeypatch.setenv("LIST", wrong)
        with pytest.raises(CannotStart, match=wrong.upper()):
            country_codes("LIST")


def test_a_site_can_forbid_cancelling_a_withdrawal(asha, settings):
    settings.CASINO_CANCEL_WITHDRAWALS = False
    asked = asha.post("me/withdrawal-requests", amount=100, currency="INR")
    assert not asked["can_cancel"]
    assert asha.refusal(f"withdrawal-requests/{asked['id']}/cancel") == (
        409,
        "cancelling_forbidden",
    )
    assert asha.net == -100
