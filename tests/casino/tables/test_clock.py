"""Deadlines, pauses and outages."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from casino.tables import deadlines, execution, heartbeats
from casino.tables.heartbeats import Process
from casino.tables.models import Table


def types(table):
    return [event["type"] for event in table.events()]


def missed(table):
    return types(table).count("turn_missed")


def test_a_late_wager_is_refused_and_the_deadline_it_found_stays_applied(new_baccarat, asha, clock):
    table = new_baccarat(dealing="automatic")
    slip = table.slip(player=100)
    clock.advance(seconds=15)
    assert table.refusal(asha, "wagers", **slip) == (409, "betting_closed")
    assert "deal_settled" in types(table)
    assert asha.net == 0


def test_a_deadline_is_not_applied_early(rummy, asha, ravi, clock):
    rummy.seat(asha, ravi)
    clock.advance(seconds=29.999)
    execution.apply_deadline(rummy.id)
    assert missed(rummy) == 0


def test_a_backlog_costs_one_turn_not_three(rummy, asha, ravi, clock):
    rummy.seat(asha, ravi)
    clock.advance(hours=1)
    for _ in range(5):
        deadlines.apply_due_deadlines()
    assert missed(rummy) == 1
    assert rummy.row.deadline == clock.time + timedelta(seconds=30)


def test_resuming_gives_back_the_time_that_was_left(rummy, asha, ravi, manager, clock):
    rummy.seat(asha, ravi)
    clock.advance(seconds=18)
    assert rummy.do(manager, "pause")["deadline"] is None
    clock.advance(hours=1)
    deadlines.apply_due_deadlines()
    assert rummy.refusal(rummy.on_turn, "draw", source="closed") == (409, "table_paused")
    rummy.do(manager, "resume")
    assert (rummy.row.deadline, missed(rummy)) == (clock.time + timedelta(seconds=12), 0)


def test_closing_lets_the_deal_finish_and_the_table_can_open_again(new_baccarat, asha, manager):
    table = new_baccarat(dealing="automatic")
    table.wager(asha, player=100)
    assert table.do(manager, "close")["status"] == "closing"
    table.expire()
    assert (table.seen_by()["status"], asha.in_play) == ("closed", 0)
    assert table.do(manager, "open")["state"]["shoe"]["number"] == 2


def keep_web_alive(clock, seconds):
    for _ in range(seconds):
        clock.advance(seconds=1)
        heartbeats.beat(Process.WEB)


@pytest.mark.parametrize(
    ("up", "down", "up_again", "turns_lost"), [(30, 0, 0, 1), (10, 20, 0, 0), (10, 10, 10, 0)]
)
def test_a_turn_that_ran_while_no_web_process_was_alive_starts_again(
    rummy, asha, ravi, clock, up, down, up_again, turns_lost
):
    heartbeats.beat(Process.WEB)
    rummy.seat(asha, ravi)
    keep_web_alive(clock, up)
    clock.advance(seconds=down)
    keep_web_alive(clock, up_again)
    deadlines.apply_due_deadlines()
    assert missed(rummy) == turns_lost
    assert rummy.row.deadline == clock.time + timedelta(seconds=30)


@pytest.fixture
def stuck(new_baccarat, asha, settings, clock):
    """A table with a wager on it, whose deadline cannot be applied: the key has changed."""
    table = new_baccarat(dealing="automatic")
    table.wager(asha, banker=1000)
    settings.CASINO_SHUFFLE_KEY = bytes(32)
    clock.reach(table.row.deadline)
    return table


def test_a_deadline_that_keeps_failing_pauses_its_table_and_no_other(stuck, new_baccarat, clock):
    healthy = new_baccarat(dealing="automatic")
    clock.reach(healthy.row.deadline)
    for _ in range(execution.FAILURES_TO_PAUSE):
        deadlines.apply_due_deadlines()
    assert (stuck.row.status, stuck.row.deadline_failures) == (
        "paused",
        execution.FAILURES_TO_PAUSE,
    )
    assert "deal_settled" in types(healthy)


def test_a_table_whose_snapshot_is_unreadable_holds_up_no_other(new_baccarat, clock):
    broken = new_baccarat(dealing="automatic")
    Table.objects.filter(id=broken.id).update(snapshot="{}")
    clock.advance(seconds=1)
    healthy = new_baccarat(dealing="automatic")
    for _ in range(execution.FAILURES_TO_PAUSE + 2):
        healthy.expire()
    assert types(healthy).count("deal_settled") == 3
    assert broken.row.deadline_failures == execution.FAILURES_TO_PAUSE


def test_a_void_works_at_a_stuck_table_without_the_secret(stuck, asha, manager):
    assert stuck.refusal(asha, "wagers", **stuck.slip(tie=100)) == (409, "table_stuck")
    stuck.do(manager, "void", reason="The key is lost")
    assert (asha.balance, asha.in_play) == (100_000, 0)


def test_a_table_whose_key_was_lost_plays_again_once_reopened(stuck, asha, manager):
    stuck.do(manager, "void", reason="The key is lost")
    stuck.do(manager, "close")
    stuck.do(manager, "open")
    stuck.wager(asha, tie=100)
    stuck.expire()
    assert "deal_settled" in types(stuck)


@pytest.mark.parametrize(("due_in", "lost"), [(-5, 1), (0.7, 1), (1.4, 0)])
def test_a_sweep_stays_for_the_deadlines_that_fall_before_the_next(
    rummy, asha, ravi, clock, monkeypatch, due_in, lost
):
    pauses = []

    def sleep(seconds):
        pauses.append(seconds)
        clock.advance(seconds=seconds)

    watch = SimpleNamespace(sleep=sleep, monotonic=lambda: sum(pauses))
    monkeypatch.setattr(deadlines, "time", watch)
    rummy.seat(asha, ravi)
    clock.advance(seconds=30 - due_in)
    deadlines.keep_for(1)
    assert (sum(pauses), missed(rummy)) == (pytest.approx(0.8), lost)
