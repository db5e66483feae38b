"""What the worker does. While it should act, nobody sends a command: reads change nothing."""

import psutil
import pytest

from tests.support.servers import wait_until


def of_type(table, kind, person=None):
    return [event for event in table.events(person) if event["type"] == kind]


@pytest.mark.slow
def test_a_silent_player_is_dropped_after_three_missed_turns_and_pays_the_hands_points(floor):
    table = floor.rummy(turn_seconds=1, pause_seconds=600)
    players = floor.player(), floor.player()
    match_id = table.seat(*players)
    [dropped] = wait_until(lambda: of_type(table, "player_dropped", floor.auditor), "a drop")

    silent = table.people[dropped["data"]["player"]]
    missed = [event["data"]["player"] for event in of_type(table, "turn_missed")]
    assert missed.count(silent.id) == 3
    assert (dropped["actor"], dropped["data"]["automatic"]) == (None, True)

    [dealt] = of_type(table, "hands_dealt", silent)
    [hand] = [one["cards"] for one in dealt["data"]["hands"] if one["player"] == silent.id]
    points = silent.post("rummy/evaluate", wild_rank=dealt["data"]["wild_rank"], cards=hand)[
        "points"
    ]
    standings = silent.get(f"matches/{match_id}")["standings"]
    chips = {standing["player"]: standing["chips"] for standing in standings}
    assert chips == {one.id: 160 - points if one is silent else 160 + points for one in players}


def test_a_160_160_match_gets_its_tiebreaker_and_the_winner_is_paid_once(floor):
    table = floor.rummy(pause_seconds=1, tiebreak_seconds=1)
    asha, ravi = floor.player(), floor.player()
    route = f"matches/{table.seat(asha, ravi)}"
    for loser in (asha, ravi):
        table.lose_deal(loser)
        wait_until(lambda: table.seen_by()["deal_id"], "the worker to deal")
    match = asha.get(route)
    assert (match["status"], [one["chips"] for one in match["standings"]]) == (
        "tiebreak",
        [160] * 2,
    )
    assert [event["actor"] for event in of_type(table, "hands_dealt", floor.auditor)][1:] == [
        None
    ] * 2

    table.lose_deal(ravi)
    match = asha.get(route)
    assert (match["winner"], [one["rank"] for one in match["standings"]]) == (asha.id, [1, 2])
    assert [deal["tiebreaker"] for deal in match["deals"]] == [False, False, True]
    assert [line["kind"] for line in asha.all("me/statement")] == ["prize", "stake", "deposit"]
    assert (asha.net, ravi.net) == (800, -1000)


def test_three_who_are_level_all_play_the_tiebreaker(floor):
    table = floor.rummy(seats=3, deals=3, pause_seconds=0, tiebreak_seconds=1)
    asha, ravi, meera = players = [floor.player() for _ in range(3)]
    route = f"matches/{table.seat(*players)}"

    def win_deal(winner):
        for loser in players:
            if loser is not winner:
                table.lose_deal(loser)

    for player in players:
        win_deal(player)
    wait_until(lambda: table.seen_by()["deal_id"], "the worker to deal the tiebreaker")
    state = table.seen_by(asha)["state"]
    assert (state["tiebreaker"], state["drop_points"]) == (True, 20)
    assert [(seat["chips"], seat["in_deal"]) for seat in state["seats"]] == [(240, True)] * 3

    win_deal(meera)
    match = asha.get(route)
    assert match["winner"] == meera.id
    assert [one["rank"] for one in match["standings"]] == [1, 2, 2]
    assert {one["chips"] for one in match["standings"]} == {240}
    assert (asha.net, ravi.net, meera.net) == (-1000, -1000, 1700)


def test_the_worker_closes_betting_settles_and_opens_the_next_deal(floor):
    asha = floor.player()
    table = floor.baccarat(
        dealing="automatic", betting_seconds=1, pause_seconds=0, rest_after_deals=1
    )
    wait_until(lambda: not table.seen_by()["deadline"], "a rest, so that the wager cannot be late")
    deal_id = table.wager(asha, banker=1000)["deal_id"]
    wait_until(lambda: table.seen_by()["deal_id"] not in (None, deal_id), "the next deal")
    winner = asha.get(f"deals/{deal_id}")["result"]["winner"]
    assert asha.net == {"banker": 950, "player": -1000, "tie": 0}[winner]
    table.do(floor.manager, "close")


@pytest.mark.slow
def test_turns_run_out_while_slow_work_is_stuck_and_never_share_its_process(floor):
    jobs = psutil.Process(floor.server.pids["jobs"])
    jobs.suspend()
    try:
        audit = f"audits/{floor.auditor.post('audits')['id']}"
        table = floor.rummy(turn_seconds=1, pause_seconds=600)
        table.seat(floor.player(), floor.player())
        wait_until(lambda: of_type(table, "turn_missed"), "a missed turn")
        assert floor.auditor.get(audit)["status"] == "queued"
    finally:
        jobs.resume()
    wait_until(lambda: floor.auditor.get(audit)["status"] == "sound", "the audit")
