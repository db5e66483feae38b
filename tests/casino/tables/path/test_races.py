"""Requests that arrive together, each on a connection of its own."""

from collections import Counter
from functools import partial

import pytest

from casino.tables import deadlines
from ledger.models import Transaction
from tests.support.people import problem
from tests.support.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def outcome(response):
    return "accepted" if response.status_code < 300 else problem(response)[1]


def test_of_twenty_wagers_from_a_wallet_that_covers_five_five_are_accepted(
    new_baccarat, new_player
):
    asha = new_player(balance=5000)
    tables = [new_baccarat() for _ in range(4)]
    wagers = [
        partial(asha.request, "POST", f"{table.route}/wagers", table.slip(player=1000))
        for table in tables * 5
    ]
    assert Counter(map(outcome, at_once(wagers))) == {"accepted": 5, "insufficient_funds": 15}
    assert (asha.balance, asha.in_play) == (0, 5000)


def test_one_key_sent_many_times_at_once_wagers_once(baccarat, asha):
    send = partial(asha.request, "POST", f"{baccarat.route}/wagers", baccarat.slip(tie=100), "key")
    answers = at_once([send] * 8)
    assert {(answer.status_code, answer.content) for answer in answers} == {
        (200, answers[0].content)
    }
    assert asha.net == -100


def test_a_deadline_that_many_workers_find_is_applied_once(new_baccarat, asha, clock):
    table = new_baccarat(dealing="automatic")
    table.wager(asha, banker=1000)
    clock.reach(table.row.deadline)
    at_once([deadlines.apply_due_deadlines] * 8)
    assert [event["type"] for event in table.events()].count("deal_settled") == 1
    assert Transaction.objects.filter(kind="settlement").count() == 1


def test_the_last_seats_go_to_as_many_players_as_there_are_seats(rummy, new_player):
    players = [new_player() for _ in range(6)]
    answers = at_once([partial(one.request, "POST", f"{rummy.route}/join") for one in players])
    assert Counter(answer.status_code for answer in answers) == {200: 2, 409: 4}
    assert sorted(one.net for one in players) == [-1000, -1000, 0, 0, 0, 0]


def test_a_crowd_cannot_race_past_a_tables_cap(new_baccarat, new_player, manager):
    table = new_baccarat(max_exposure=60_000)
    players, slip = [new_player() for _ in range(16)], table.slip(player_pair=1000, banker=1000)
    wagers = [partial(one.request, "POST", f"{table.route}/wagers", slip) for one in players]
    assert Counter(map(outcome, at_once(wagers))) == {"accepted": 5, "table_limit_reached": 11}
    assert Counter(one.net for one in players) == {-2000: 5, 0: 11}
    assert manager.get(f"{table.route}/exposure")["wins"] == 60_000
