"""The lobby, a player's own history, and the auditors' lists."""

from datetime import timedelta

import pytest

from tests.support.people import problem


def ids(records):
    return [record["id"] for record in records]


@pytest.mark.parametrize(
    ("wanted", "names"),
    [
        ({}, ["Low", "Cheap", "Dear"]),
        ({"game": "rummy"}, ["Cheap", "Dear"]),
        ({"min_stake": 500, "max_stake": 1000}, ["Cheap"]),
        ({"free_seats": 2}, ["Low", "Dear"]),
        ({"status": "closed", "currency": "jpy"}, ["Dear"]),
    ],
)
def test_the_lobby_filters_by_game_stakes_and_free_seats(
    new_baccarat, new_rummy, asha, wanted, names
):
    new_baccarat(name="Low")
    new_rummy(name="Cheap").seat(asha)
    new_rummy(name="Dear", entry_fee=5000, currency="JPY", opened=False)
    assert [table["name"] for table in asha.all("tables", **wanted)] == names


def test_my_tables_are_those_where_i_have_a_seat_or_a_wager(baccarat, new_rummy, asha, ravi):
    free = new_rummy(entry_fee=0)
    free.seat(asha)
    baccarat.wager(asha, tie=100)
    assert (ids(asha.all("me/tables")), ravi.all("me/tables")) == ([baccarat.id, free.id], [])
    baccarat.deal("9S 9H KD QC")
    assert ids(asha.all("me/tables")) == [free.id]


def test_my_history_is_mine_alone_and_breaks_down_each_payout(baccarat, rummy, asha, ravi):
    baccarat.wager(asha, banker=1000)
    mine = baccarat.deal("2S 9H 3D KC")
    baccarat.wager(ravi, banker=1000)
    baccarat.deal("2S 9H 3D KC")
    match_id = rummy.seat(asha, ravi)
    assert asha.request("GET", "me/deals", {"player": ravi.id}).status_code == 400
    rummy_deal, baccarat_deal = asha.all("me/deals")
    assert asha.all("me/deals", game="baccarat") == [baccarat_deal]
    assert asha.all("me/deals", game="rummy") == [rummy_deal]
    assert asha.request("GET", "me/deals", {"game": "poker"}).status_code == 400
    assert (rummy_deal["match_id"], baccarat_deal["id"]) == (match_id, mine)
    [wager] = baccarat_deal["wagers"]
    assert (wager["amount"], wager["payout"], wager["commission"]) == (1000, 1950, 50)
    [match] = asha.all("me/matches")
    assert [(seat["player"], seat["amount"]) for seat in match["wagers"]] == [(asha.id, 1000)]
    assert {wager["player"] for wager in asha.all("me/wagers")} == {asha.id}


def test_auditors_filter_by_table_match_player_and_time(
    baccarat, rummy, asha, ravi, auditor, clock, new_player
):
    baccarat.wager(asha, tie=100)
    first = baccarat.deal("9S 9H KD QC")
    clock.advance(minutes=1)
    match_id = rummy.seat(asha, ravi)
    second = rummy.seen_by()["deal_id"]
    between = (clock.time - timedelta(seconds=1)).isoformat()
    assert ids(auditor.all("deals", limit=1)) == [second, first]
    for wanted in ({"match": match_id}, {"player": ravi.id}, {"since": between}):
        assert ids(auditor.all("deals", **wanted)) == [second]
    for wanted in ({"table": baccarat.id}, {"until": between}):
        assert ids(auditor.all("deals", **wanted)) == [first]
    assert ids(auditor.all("matches", player=asha.id)) == [match_id]
    assert auditor.all("matches", player=new_player().id) == []
    assert len(auditor.all("wagers", deal=first)) == 1
    assert problem(asha.request("GET", "deals")) == (403, "permission_denied")
