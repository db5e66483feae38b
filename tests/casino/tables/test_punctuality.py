"""No turn is lost to our own slowness, and the lobby stops seating before any would be."""

import threading

import pytest

from casino.adminkit.alerts import all_alerts
from casino.runtime.http.punctuality import Delays
from casino.tables import execution, heartbeats
from casino.tables.heartbeats import Process
from casino.tables.rummy import matcher
from tests.support.lobby import statuses


class Once(threading.Event):
    def wait(self, _):
        self.set()


@pytest.fixture
def beat(monkeypatch):
    """One beat of a web process whose latest moves and streams took so many seconds."""
    monkeypatch.setattr(heartbeats.connection, "close", lambda: None)

    def once(*seconds, **how):
        delays = Delays()
        for one in seconds:
            delays.note(one)
        heartbeats.keep_beating(Process.WEB, Once(), delays=[Delays(), delays], **how)

    return once


def raised(clock):
    return {one.name for one in all_alerts() if one.notices(clock.time)} & {
        "late_streams",
        "lobby_full",
    }


@pytest.mark.parametrize(
    ("worst", "missed", "alerts"), [(0.9, 1, set()), (1.1, 0, {"late_streams"})]
)
def test_a_turn_that_met_one_late_stream_starts_again(
    rummy, asha, ravi, clock, beat, worst, missed, alerts
):
    beat()
    rummy.seat(asha, ravi)
    for second in range(30):
        clock.advance(seconds=1)
        beat(worst if second == 10 else 0.1)
    execution.apply_deadline(rummy.id)
    assert [event["type"] for event in rummy.events()].count("turn_missed") == missed
    assert rummy.row.deadline > clock.time
    assert raised(clock) == alerts


def test_a_strained_site_seats_nobody_says_so_and_then_goes_on(
    tier, asha, ravi, new_player, clock, beat
):
    tickets, third = tier.queue(asha, ravi), new_player()
    beat(*[0.5] * 5)
    matcher.run_once()
    assert statuses(tickets) == ["waiting", "waiting"]
    assert third.refusal("rummy/queue", tier_id=tier.id) == (409, "lobby_full")
    assert (third.net, raised(clock)) == (0, {"lobby_full"})

    clock.advance(seconds=5)
    matcher.run_once()
    assert statuses(tickets) == ["matched", "matched"]
    assert statuses(tier.queue(third)) == ["waiting"]


@pytest.mark.parametrize("seconds", [[0.9] * 4, [0.1] * 5 + [0.9] * 4])
def test_a_few_slow_moves_do_not_close_the_lobby(tier, asha, beat, seconds):
    beat(*seconds)
    assert statuses(tier.queue(asha)) == ["waiting"]


@pytest.mark.parametrize(("silent_for", "missed"), [(1, 1), (3, 0), (14, 0), (16, 1)])
def test_one_web_process_that_stands_still_is_not_hidden_by_the_others(
    rummy, asha, ravi, clock, beat, silent_for, missed
):
    beat()
    rummy.seat(asha, ravi)
    for second in range(1, 31):
        clock.advance(seconds=1)
        beat()
        if second <= 30 - silent_for:
            heartbeats.beat("web another")
    execution.apply_deadline(rummy.id)
    assert [event["type"] for event in rummy.events()].count("turn_missed") == missed


@pytest.mark.parametrize(
    ("another_serves", "worst", "missed"), [(False, 0.1, 0), (True, 0.1, 1), (True, 1.1, 0)]
)
def test_a_process_that_is_passing_its_streams_on_does_not_count_as_taking_moves(
    rummy, asha, ravi, clock, beat, another_serves, worst, missed
):
    beat()
    rummy.seat(asha, ravi)
    for second in range(30):
        clock.advance(seconds=1)
        if second < 20 or another_serves:
            beat()
        if second >= 20:
            clock.advance(milliseconds=1)
            beat(worst, is_leaving=lambda: True)
    execution.apply_deadline(rummy.id)
    assert [event["type"] for event in rummy.events()].count("turn_missed") == missed
