"""Orders that share a commit each keep their own key, limits, refusal and answer."""

import json
from collections import Counter

import pytest
from django.db import IntegrityError

from casino.api.idempotency import Key
from casino.audit.checks.runs import run_audit
from casino.runtime.http.queueing import Overloaded
from casino.tables import deadlines, execution
from casino.tables.api import answers
from casino.tables.path import waiting
from casino.tables.path.orders import Order
from games.baccarat.commands import CloseBetting, PlaceWagers, Stake
from games.baccarat.rules import Spot
from games.core.refusals import Rejection
from ledger import sql
from ledger.models import Account


def wager(table, person, amount=100, key="key", **options):
    slip = PlaceWagers(table.betting_deal(), (Stake(Spot.BANKER, amount),))
    options.setdefault("answer", answers.light)
    return Order(slip, person.actor, key=Key.of(person.user.pk, key, slip), **options)


def outcomes(table, *orders):
    execution.carry_out(table.id, orders)
    return [
        one.outcome.code if isinstance(one.outcome, Rejection) else json.loads(one.result())
        for one in orders
    ]


def test_a_refusal_in_a_batch_is_that_players_alone(baccarat, new_player):
    first, poor, penniless, limited, excluded, clumsy, last = players = [
        new_player(balance=balance) for balance in (500, 50, 0, 500, 500, 500, 300)
    ]
    limited.post("me/limits", kind="wager", period="day", currency="INR", amount=50)
    excluded.post("me/exclusion", kind="time_out", days=1)
    orders = [wager(baccarat, one, 150 if one is clumsy else 100) for one in players]
    version = baccarat.row.version

    one, *refusals, other = outcomes(baccarat, *orders)
    assert refusals == [
        "insufficient_funds",
        "insufficient_funds",
        "wager_limit_reached",
        "player_excluded",
        "stake_off_step",
    ]
    assert [(a["version"], a["balance"]) for a in (one, other)] == [
        (version + 1, 400),
        (version + 2, 200),
    ]
    assert [player.net for player in (first, poor, last)] == [-100, 0, -100]
    assert not Account.objects.filter(owner=penniless.id).exists()
    assert run_audit().sound


def test_each_wager_of_a_batch_meets_the_cap_as_those_before_left_it(new_baccarat, new_player):
    table = new_baccarat(max_exposure=1000)
    stakes = [(500, 500), (0, 500), (600, 600), (500, 500), (100, 100)]
    orders = [wager(table, new_player(balance=balance), stake) for balance, stake in stakes]
    told = [one if isinstance(one, str) else "accepted" for one in outcomes(table, *orders)]
    full = "table_limit_reached"
    assert told == ["accepted", "insufficient_funds", full, "accepted", full]


def test_a_retry_in_a_batch_gets_its_first_answer(baccarat, asha, ravi, new_player):
    meera = new_player()
    first, _ = outcomes(baccarat, wager(baccarat, asha), wager(baccarat, meera))
    again, new, reused = outcomes(
        baccarat, wager(baccarat, asha), wager(baccarat, ravi), wager(baccarat, meera, 200)
    )
    assert (again, new["version"], reused) == (
        first,
        first["version"] + 2,
        "idempotency_key_reused",
    )
    assert [one.net for one in (asha, ravi, meera)] == [-100] * 3


def test_a_fault_in_one_order_fails_no_other(baccarat, asha, ravi):
    def faulty(effect):
        raise IntegrityError("unforeseen")

    spoiled, sound = wager(baccarat, asha, answer=faulty), wager(baccarat, ravi)
    execution.carry_out(baccarat.id, [spoiled, sound])
    assert isinstance(spoiled.outcome, IntegrityError)
    assert (asha.net, ravi.net, json.loads(sound.result())["balance"]) == (0, -100, ravi.balance)


def test_a_batch_costs_two_round_trips_whatever_its_size(baccarat, new_player, monkeypatch):
    baccarat.wager(new_player(), tie=100)
    orders = [wager(baccarat, new_player()) for _ in range(12)]
    trips, together = [], sql.together
    monkeypatch.setattr(sql, "together", lambda q, **how: trips.append(how) or together(q, **how))
    execution.carry_out(baccarat.id, orders)
    assert [how.get("wait", True) for how in trips] == [True, False, True]


def test_the_limits_of_a_whole_batch_cost_one_more_round_trip(baccarat, new_player, monkeypatch):
    players = [new_player() for _ in range(4)]
    for player, most in zip(players, (500, 150, 200, 199), strict=True):
        baccarat.wager(player, tie=100)
        player.post("me/limits", kind="loss", period="week", currency="INR", amount=1000)
        player.post("me/limits", kind="wager", period="day", currency="INR", amount=most)
    orders = [wager(baccarat, player) for player in (*players, new_player())]
    trips, together = [], sql.together
    monkeypatch.setattr(sql, "together", lambda q, **how: trips.append(how) or together(q, **how))
    execution.carry_out(baccarat.id, orders)
    assert [how.get("wait", True) for how in trips] == [True, True, False, True]
    refused = "wager_limit_reached"
    codes = [getattr(order.outcome, "code", None) for order in orders]
    assert codes == [None, refused, None, refused, None]


@pytest.fixture
def automatic(new_baccarat, clock):
    return new_baccarat(dealing="automatic")


def test_a_wager_that_waited_past_the_deadline_gets_in_and_a_later_one_does_not(
    automatic, asha, ravi, clock
):
    waited = wager(automatic, asha, arrived=execution.time.monotonic() - 2)
    late = wager(automatic, ravi, arrived=execution.time.monotonic())
    clock.reach(automatic.row.deadline)
    clock.advance(seconds=1.9)
    accepted, refused = outcomes(automatic, late, waited)[::-1]
    assert (accepted["balance"], refused) == (99_900, "betting_closed")
    assert asha.get(f"deals/{waited.command.deal_id}")["wagers"][0]["status"] != "open"


def test_no_wait_gets_a_wager_in_once_a_card_is_out(automatic, asha):
    waited = wager(automatic, asha, arrived=execution.time.monotonic() - 2)
    automatic.expire()
    assert outcomes(automatic, waited) == ["betting_closed"]


def test_a_long_wait_is_not_forgiven(baccarat, asha, clock):
    waited = wager(baccarat, asha, arrived=execution.time.monotonic() - 10)
    clock.reach(baccarat.row.deadline)
    assert outcomes(baccarat, waited) == ["betting_closed"]


def test_the_sweep_lets_a_crowds_queue_run_dry(automatic, asha, ravi, clock):
    orders = wager(automatic, asha), wager(automatic, ravi)
    clock.reach(automatic.row.deadline)
    clock.advance(seconds=-0.1)
    outcomes(automatic, *orders)
    for seconds, phase in ((0.2, "betting"), (0.5, "interval")):
        clock.advance(seconds=seconds)
        deadlines.apply_due_deadlines()
        assert automatic.seen_by()["state"]["phase"] == phase


@pytest.fixture
def batch(transactional_db, baccarat, monkeypatch):
    """Carries out orders that have waited together. Returns the commits' sizes, and outcomes."""

    def run(orders):
        sizes, carry_out = [], execution.carry_out
        monkeypatch.setattr(
            execution, "carry_out", lambda id, some: sizes.append(len(some)) or carry_out(id, some)
        )
        waiting.carry_out_in_order(baccarat.id, orders)
        return sizes, [order.outcome for order in orders]

    return run


def test_a_batch_shares_a_commit_and_nobody_passes_the_close(batch, baccarat, new_player, dealer):
    players = [new_player() for _ in range(5)]
    first, *early = [wager(baccarat, one) for one in players[:4]]
    twice = wager(baccarat, players[0], key="another")
    close, late = Order(CloseBetting(), dealer.actor), wager(baccarat, players[4])
    sizes, results = batch([first, twice, *early, close, late])
    assert sizes == [4, 1, 1, 1]
    assert results[-1].code == "betting_closed"
    assert [one.net for one in players] == [-200, -100, -100, -100, 0]


def test_an_order_whose_sender_has_gone_is_not_begun(batch, baccarat, asha, ravi):
    _, (gone, _) = batch([wager(baccarat, asha, is_wanted=lambda: False), wager(baccarat, ravi)])
    assert isinstance(gone, Overloaded)
    assert (asha.net, ravi.net) == (0, -100)


@pytest.mark.django_db(transaction=True)
def test_a_tables_row_does_not_leave_a_trail_of_pages(baccarat, new_player):
    player, stays = new_player(), Counter()
    for number in range(60):
        outcomes(baccarat, wager(baccarat, player, key=str(number)))
        stays.update(sql.run("SELECT (ctid::text::point)[0] FROM tables_table"))
    assert max(stays.values()) > 8192 // len(baccarat.row.snapshot) + 1
