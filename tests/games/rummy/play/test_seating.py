import msgspec
import pytest

from games.core.commands import AddSeed, ChangeRules, Close, Pause
from games.core.records import MatchChanged, WagerClosed, WagerOpened
from games.core.refusals import Malformed, Refused
from games.rummy import events
from games.rummy.commands import Join, Leave
from games.rummy.rules import RummyRules
from tests.support.memory import MANAGER


def test_joining_holds_the_fee_and_opens_a_waiting_match(new_table):
    table = new_table()
    table.do("asha", Join())
    assert table.nets() == [-1000, 0]
    assert table.ledger[table.books.stakes] == 1000
    assert isinstance(table.records[0], MatchChanged)
    assert table.records[0].status == "waiting"
    [seat] = table.all_wagers()
    assert seat == WagerOpened(seat.id, "asha", "seat", 1000, match_id=table.seen.match.id)


def test_leaving_returns_the_fee_even_while_paused_and_the_last_to_leave_voids(new_table):
    table = new_table(seats=3)
    table.do("asha", Join())
    table.do("bela", Join())
    table.do("asha", Leave())
    assert (table.nets(), table.seen.match.status) == ([0, -1000, 0], "waiting")
    table.send(MANAGER, Pause())
    table.do("bela", Leave())
    assert (table.nets(), table.seen.last_match.status) == ([0, 0, 0], "void")
    assert [r.status for r in table.records if isinstance(r, WagerClosed)] == ["cancelled"] * 2
    assert table.is_settled()
    assert not table.faults()


def test_the_wait_counts_from_the_first_join_and_ends_in_refunds(new_table):
    table = new_table(seats=3, wait_seconds=60)
    table.do("asha", Join())
    table.wait(50)
    table.do("bela", Join())
    assert (table.state.deadline - table.now).seconds == 10
    table.expire()
    assert (table.nets(), table.seen.last_match.void_cause) == ([0, 0, 0], "waited_too_long")
    assert table.state.deadline is None


def test_closing_refunds_waiting_seats(new_table):
    table = new_table()
    table.do("asha", Join())
    table.send(MANAGER, Close())
    assert (table.nets(), table.state.status, table.state.countdown) == ([0, 0], "closed", None)
    assert not table.faults()


def test_settings_freeze_at_the_first_join(new_table):
    table = new_table()
    table.do("asha", Join())
    table.send(MANAGER, ChangeRules(changes={"entry_fee": 5000, "seats": 4}))
    table.do("bela", Join())
    assert (table.nets()[:2], table.seen.phase) == ([-1000, -1000], "playing")
    assert table.seen.rules == RummyRules()


def test_the_shuffles_committed_before_the_first_join_take_every_seated_players_seed(new_table):
    table = new_table()
    committed = table.state.commitments
    table.do("chen", Join("gone"))
    table.do("chen", Leave())
    table.do("dev", AddSeed("watching"))
    table.do("asha", Join("one"))
    table.do("bela", Join("two"))
    started = table.last(events.MatchStarted)
    assert (started.commitments, started.seeds) == (committed, ("watching", "one", "two"))
    assert not set(committed) & set(table.state.commitments)


def test_seats_that_cannot_be_taken_or_left(new_table, refusal):
    table = new_table()
    assert refusal(table, "asha", Leave()) == "not_seated"
    table.do("asha", Join())
    assert refusal(table, "asha", Join()) == "already_seated"
    with pytest.raises(Refused, match="cannot cover"):
        table.send(table.player("poor", 999), Join())
    table.do("bela", Join())
    assert refusal(table, "chen", Join()) == "table_full"
    assert refusal(table, "asha", Leave()) == "match_started"
    table.send(MANAGER, Close())
    assert refusal(table, "chen", Join()) == "table_closing"


@pytest.mark.parametrize(
    "rules",
    [
        {"seats": 1},
        {"seats": 7},
        {"deals": 0},
        {"deals": 7},
        {"entry_fee": -1},
        {"entry_fee": 1.5},
        {"rake_bp": 10_001},
        {"turn_seconds": 0},
        {"max_turns": 0},
        {"jokers": 2},
    ],
    ids=str,
)
def test_a_setting_out_of_range_is_refused(new_table, rules):
    with pytest.raises(Malformed) as caught:
        new_table(**rules)
    assert caught.value.attr in rules


def test_every_setting_is_bounded_and_described():
    schema = msgspec.json.schema(RummyRules)["$defs"]["RummyRules"]
    for setting in schema["properties"].values():
        assert {"minimum", "maximum", "title", "description", "default"} <= set(setting)
