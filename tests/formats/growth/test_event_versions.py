"""An event gains a version."""

from importlib import import_module

import msgspec
import pytest

from casino.tables import registry
from games.core import chain, codec
from games.core.events import TableCreated
from tests.support.growth import (
    FACTS,
    OLD_BUNDLE,
    assert_all_is_sound,
    audit,
    export,
    finish_the_match,
    lines_of,
    verify,
)
from tests.support.people import staff


def give_card_drawn_two_more_versions(upcast):
    events = import_module("games.rummy.events")
    old = events.CardDrawn
    namespace = {"schema_version": 3, "upcast": staticmethod(upcast)}
    events.CardDrawn = msgspec.defstruct(
        "CardDrawn", [("pace", str, "brisk")], bases=(old,), namespace=namespace
    )
    events.EVENTS = tuple(events.CardDrawn if one is old else one for one in events.EVENTS)


def by_way_of_speed(payload, version):
    if version == 1:
        return payload | {"speed": "unknown"}
    return payload | {"pace": payload["speed"]}


def events_seen_by_an_auditor(table, event_type):
    events = staff("auditor").all(f"tables/{table}/events")
    return [event for event in events if event["type"] == event_type]


def test_an_event_gains_versions_and_its_digest_covers_what_was_stored(new_games):
    give_card_drawn_two_more_versions(by_way_of_speed)
    assert_all_is_sound()
    finish_the_match()
    assert_all_is_sound()

    draws = events_seen_by_an_auditor(FACTS["rummy_table"], "card_drawn")
    shapes = {(one["schema_version"], one["data"]["pace"], "payload" in one) for one in draws}
    assert shapes == {(1, "unknown", True), (3, "brisk", False)}
    for one in draws:
        text = one["payload"].encode() if "payload" in one else codec.canonical(one["data"])
        assert chain.payload_digest(one["salt"], text) == one["digest"]


def test_an_upcaster_that_fails_is_a_fault(new_games):
    give_card_drawn_two_more_versions(lambda payload, version: payload["speed"])
    for findings in (audit(), verify(OLD_BUNDLE)):
        assert "cannot be read as an event of its type" in str(findings)


def test_a_live_card_that_an_upcaster_drops_stays_hidden(new_games):
    give_card_drawn_two_more_versions(lambda payload, version: payload | {"card": None})
    draws = events_seen_by_an_auditor(FACTS["rummy_table"], "card_drawn")
    assert {(one["salt"], one.get("payload")) for one in draws} == {(None, None)}
    live = {one["id"] for one in draws}
    events = [line["event"] for line in lines_of(export(), "event")]
    assert {one["payload"] for one in events if one["link"]["id"] in live} == {None}


def test_the_first_event_of_a_log_is_upcast_too(monkeypatch, as_owner):
    def upcast(payload, version):
        payload.setdefault("game", payload.get("kind"))
        return payload

    monkeypatch.setattr(TableCreated, "schema_version", 2)
    monkeypatch.setattr(TableCreated, "upcast", upcast)
    assert_all_is_sound()
    as_owner(
        "UPDATE tables_event SET payload = payload - 'game'"
        " || jsonb_build_object('kind', payload->'game') WHERE version = 1"
    )
    for findings in (audit(), verify(export())):
        assert {one.check for one in findings} == {"chain"}  # edited, but still replayed


@pytest.mark.parametrize("version", [0, 2])
def test_a_version_that_never_was_is_not_read(version):
    with pytest.raises(ValueError, match=f"no version {version}"):
        codec.decode_event(registry.game_named("rummy"), "table_closed", version, "{}")
