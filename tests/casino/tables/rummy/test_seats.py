from functools import partial
from threading import Thread
from uuid import UUID

import pytest
from django.db import connection

from casino.players.models import ExclusionKind, Player
from casino.players.protection import exclusions, suspension
from casino.staff.models import StaffLog
from casino.tables import execution
from casino.tables.models import Event, Match, Table, Wager
from casino.tables.rummy import separations
from tests.support.evidence import faults
from tests.support.races import at_once


def exclude(person, by):
    player = Player.objects.get(pk=person.id)
    exclusions.exclude(player=player, kind=ExclusionKind.TIME_OUT, days=1, reason="Asked", by=by)


def suspend(person, by):
    suspension.suspend(player=Player.objects.get(pk=person.id), reason="Looking into it", by=by)


def seated(table):
    return {str(one.player_id) for one in Wager.objects.filter(table_id=table.id, status="open")}


@pytest.mark.parametrize("bar", [exclude, suspend])
def test_every_waiting_seat_is_refunded_at_once_and_the_others_wait_on(
    bar, rummy, new_rummy, asha, ravi, manager
):
    paused = new_rummy(name="For three", seats=3)
    rummy.seat(asha)
    paused.seat(ravi, asha)
    paused.do(manager, "pause")
    bar(asha, manager.user)
    assert (asha.net, asha.in_play) == (0, 0)
    assert rummy.do(ravi, "join")["state"]["hand"] in (None, [])
    assert (seated(rummy), seated(paused)) == ({ravi.id}, {ravi.id})
    assert faults() == []


def test_the_others_cannot_tell_why_the_seat_is_free(new_rummy, asha, ravi):
    table = new_rummy(seats=3)
    table.seat(ravi, asha)
    asha.post("me/exclusion", kind="time_out", days=1)
    assert seated(table) == {ravi.id}
    assert Event.objects.get(type="fee_refunded").payload["cause"] == "released"


def test_a_match_that_has_started_is_played_on(rummy, asha, ravi, manager):
    rummy.seat(asha, ravi)
    suspend(asha, manager.user)
    assert seated(rummy) == {asha.id, ravi.id}
    rummy.pass_turn()


def test_a_crash_during_the_refund_undoes_the_exclusion_too(rummy, asha, manager, monkeypatch):
    def die(*args, **kwargs):
        raise SystemExit

    rummy.seat(asha)
    monkeypatch.setattr(execution, "execute", die)
    with pytest.raises(SystemExit):
        exclude(asha, manager.user)
    assert (asha.get("me")["exclusion"], seated(rummy)) == (None, {asha.id})


def test_a_broken_table_does_not_stop_an_exclusion(rummy, asha):
    rummy.seat(asha)
    Table.objects.update(snapshot="{}")
    asha.post("me/exclusion", kind="time_out", days=1)
    assert StaffLog.objects.filter(action="player_excluded").exists()


@pytest.mark.parametrize("seats", [2, 3])
def test_a_barred_player_who_still_has_a_seat_loses_it_to_the_next_joiner(
    seats, new_rummy, asha, ravi, new_player
):
    table, others = new_rummy(seats=seats), [new_player() for _ in range(seats - 2)]
    table.seat(asha, *others)
    Player.objects.filter(pk=asha.id).update(suspended=True)
    table.seat(ravi)
    assert (asha.net, seated(table)) == (0, {one.id for one in (ravi, *others)})
    assert Match.objects.get(ended_at=None).status == "waiting"
    assert [one.check for one in faults()] == ["people"]  # the edit above


@pytest.mark.django_db(transaction=True)
def test_an_exclusion_and_the_last_join_take_turns(new_rummy, new_player, manager, monkeypatch):
    monkeypatch.undo()  # the real clock says which came first
    for number in range(6):
        table, barred, last = new_rummy(name=f"Race {number}"), new_player(), new_player()
        table.seat(barred)
        at_once([partial(exclude, barred, manager.user), partial(table.do, last, "join")])
        excluded_at = Player.objects.get(pk=barred.id).exclusions.get().started_at
        started = Event.objects.filter(table_id=table.id, type="match_started").first()
        assert started.at < excluded_at if started else barred.in_play == 0


@pytest.mark.django_db(transaction=True)
def test_a_seat_taken_while_the_exclusion_begins_is_refunded_too(rummy, asha, manager):
    def join_before_the_players_lock(execute, statement, *args):
        if not joined and "players_player" in statement and "FOR NO KEY UPDATE" in statement:
            joined.append(Thread(target=at_once, args=([partial(rummy.do, asha, "join")],)))
            joined[0].start()
            joined[0].join()
        return execute(statement, *args)

    joined = []
    with connection.execute_wrapper(join_before_the_players_lock):
        exclude(asha, manager.user)
    assert (asha.net, Wager.objects.get().status) == (0, "cancelled")


def named(manager, *pair):
    manager.post("rummy/separations", player=pair[0].id, rival=pair[1].id, reason="Kin")


def flagged(manager, *pair):
    separations.set_flagged([[UUID(one.id) for one in pair]])


@pytest.mark.parametrize("part", [named, flagged])
def test_of_two_who_are_kept_apart_while_they_wait_the_later_gets_the_seat_back(
    part, new_rummy, asha, ravi, new_player, manager
):
    one, other, alone, started = (
        new_rummy(name=name, seats=seats) for name, seats in zip("ABCD", (3, 3, 3, 2), strict=True)
    )
    one.seat(asha, ravi)
    other.seat(ravi, asha)
    alone.seat(ravi)
    started.seat(asha, ravi)
    part(manager, asha, ravi)
    assert [seated(one), seated(other), seated(alone)] == [{asha.id}, {ravi.id}, {ravi.id}]
    assert seated(started) == {asha.id, ravi.id}
    one.seat(new_player("meera"))
    assert one.refusal(ravi, "join")[0] == 409
    assert faults() == []


def test_nobody_pays_another_fee_than_they_saw(rummy, asha, manager):
    rummy.do(manager, "rules", entry_fee=50_000)
    assert asha.refusal(f"{rummy.route}/join", entry_fee=1000) == (409, "fee_changed")
    assert asha.net == 0
    rummy.do(asha, "join", entry_fee=50_000)
    assert asha.net == -50_000
