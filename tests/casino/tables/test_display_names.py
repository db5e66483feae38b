import re

import pytest
from django.test import Client

from casino.tables.models import Event
from casino.tables.stream import frames, live
from games.rummy.game import RUMMY
from games.rummy.play import seating
from tests.support.evidence import faults
from tests.support.people import accepted

SHOWN = 'Ash "\\1" ♠'


def names_in(answer, player):
    if isinstance(answer, list):
        return {name for item in answer for name in names_in(item, player)}
    if not isinstance(answer, dict):
        return set()
    pairs = (("player", "name"), ("winner", "winner_name"))
    own = {answer[name] for id, name in pairs if answer.get(id) == player and name in answer}
    return own | names_in(list(answer.values()), player)


@pytest.fixture
def table(new_rummy, cashier, asha):
    cashier.post(f"players/{asha.id}/profile", display_name=SHOWN)
    return new_rummy(deals=1)


def test_a_rival_sees_the_display_name_everywhere_and_the_username_nowhere(table, asha, ravi):
    match = table.seat(asha, ravi)
    last = table.lose_deal(ravi)
    routes = ("tables", table.route, f"{table.route}/events", f"matches/{match}", "me/matches")
    routes += (f"deals/{last['last_deal_id']}", "me/deals")
    for answer in last, *map(ravi.get, routes):
        assert names_in(answer, asha.id) == {SHOWN}
        assert "asha" not in str(answer)


def test_a_light_answer_is_named_afresh_when_it_is_given_again(table, asha, cashier):
    def join():
        headers = {"Authorization": f"Bearer {asha.token}", "Idempotency-Key": "k"}
        headers["Prefer"] = "return=minimal"
        sent = Client().post(f"/api/v1/{table.route}/join", {}, "application/json", headers=headers)
        return names_in(accepted(sent), asha.id)

    assert join() == {SHOWN}
    cashier.post(f"players/{asha.id}/profile", display_name="Ash")
    assert join() == {"Ash"}


def test_both_streams_carry_the_display_name(table, asha, ravi, cashier):
    cashier.post(f"players/{asha.id}/profile", display_name="Ash")
    table.do(asha, "join")
    whole = frames.render(RUMMY, frames.load(RUMMY, table.id, 0), ravi.actor)
    [frame] = live.advance(
        [live.Audience(live.LiveTable(table.id), [live.Watcher(ravi.actor, "INR")])]
    ).frames.values()
    for text in whole, frame:
        assert set(re.findall(f'{asha.id}","name":"(.*?)"', text.decode())) == {"Ash"}


def test_a_username_sealed_by_the_first_release_is_neither_shown_nor_sealed_again(
    table, asha, ravi, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(seating, "anonymous_name", lambda player: "old-login")
        table.seat(asha, ravi)
    assert "old-login" not in str([table.lose_deal(ravi), table.events(ravi)])
    holding_it = Event.objects.filter(payload__icontains="old-login")
    assert {event.type for event in holding_it} == {"seat_taken"}
    assert faults() == []


def test_an_auditor_gets_events_as_they_are_sealed(table, asha, auditor):
    table.do(asha, "join")
    assert names_in(table.events(auditor), asha.id) == {f"Player {asha.id[-8:]}"}
