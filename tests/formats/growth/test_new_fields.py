"""A setting, a result or a table gains a field."""

from importlib import import_module

import pytest
from django.db import connection

from casino.tables import execution
from casino.tables.models import Deal, Event, Match
from games.core.commands import ChangeRules
from tests.support.growth import (
    FACTS,
    add_field,
    assert_all_is_sound,
    audit,
    finish_the_match,
    player,
)
from tests.support.people import staff


@pytest.fixture
def new_fields(new_games):
    add_field("games.baccarat.rules", "BaccaratRules", "squeeze", bool, False)
    add_field("games.rummy.rules", "RummyRules", "grace_seconds", int, 7)
    add_field("games.baccarat.records", "BaccaratDealResult", "dragon", bool, False)
    add_field("games.rummy.results", "RummyDealCards", "backs", str, "red")
    add_field("games.rummy.results", "RummyMatchSummary", "rematch", bool, False)
    add_field("games.rummy.results", "Standing", "bonus", int, 0)
    standings = tuple[import_module("games.rummy.results").Standing, ...]
    add_field("games.rummy.results", "RummyMatchSummary", "standings", standings)


def test_settings_and_results_gain_fields(new_fields):
    assert_all_is_sound()
    asha, manager = player("asha"), staff("manager")
    match = asha.get(f"matches/{FACTS['rummy_match']}")
    assert (match["rules"]["grace_seconds"], match["rematch"]) == (7, False)
    assert match["standings"][0]["bonus"] == 0
    ended = Deal.objects.filter(status="finished")
    coup = manager.get(f"deals/{ended.filter(match=None).earliest('id').id}")
    assert (coup["rules"]["squeeze"], coup["result"]["dragon"]) == (False, False)
    hand = manager.get(f"deals/{ended.exclude(match=None).earliest('id').id}")
    assert hand["cards"]["backs"] == "red"

    change = ChangeRules(changes={"grace_seconds": 9})
    execution.execute(FACTS["rummy_table"], change, actor=manager.actor)
    finish_the_match()
    assert_all_is_sound()


@pytest.mark.parametrize(
    ("table", "column", "edit"),
    [
        ("deal", "rules", """|| '{"squeeze": true}' WHERE match_id IS NULL"""),
        ("deal", "rules", """|| '{"tie_pays": 9}' WHERE match_id IS NULL"""),
        ("deal", "rules", "- 'dealing' WHERE rules->>'dealing' = 'dealer'"),
        ("deal", "result", "- 'winner' WHERE match_id IS NULL"),
        ("deal", "result", """|| '{"jackpot": 1}'"""),
        ("match", "summary", "#- '{standings,0}'"),
    ],
)
def test_only_a_missing_default_is_forgiven(new_fields, as_owner, table, column, edit):
    as_owner(f"UPDATE tables_{table} SET {column} = {column} {edit}")
    faults = {(one.check, one.detail.rpartition(" in ")[2]) for one in audit()}
    assert faults == {("projections", f"{column}.")}


def test_a_new_column_gets_its_default_in_every_table(as_owner):
    for table in connection.introspection.table_names():
        as_owner(f"ALTER TABLE {table} ADD added int NOT NULL DEFAULT 7")
    before = Event.objects.count()
    finish_the_match()
    assert Event.objects.count() > before
    assert Match.objects.get(id=FACTS["rummy_match"]).status == "finished"
    assert_all_is_sound()
