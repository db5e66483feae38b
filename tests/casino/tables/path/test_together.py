"""Moves of cards at different tables share a commit, and nothing else."""

import json
from uuid import uuid4

import pytest
from django.db import IntegrityError, OperationalError

from casino.api.idempotency import Claim, Key
from casino.runtime import database
from casino.tables import execution
from casino.tables.api import answers
from casino.tables.path import waiting
from casino.tables.path.orders import Order
from games.rummy.commands import Draw, DrawSource
from ledger import sql
from tests.support.evidence import faults
from tests.support.served import post_together


@pytest.fixture
def matches(new_rummy, new_player):
    def seated(count, **rules):
        tables = [new_rummy(**rules) for _ in range(count)]
        for table in tables:
            table.seat(new_player(), new_player())
        return tables

    return seated


def draw(table, key=None, answer=answers.light):
    player, move = table.on_turn, Draw(DrawSource.CLOSED)
    key = Key.of(player.user.pk, key or str(uuid4()), move)
    return table.id, Order(move, player.actor, key=key, answer=answer)


def drawn(table):
    return table.seen_by(table.on_turn)["state"]["drawn_card"]


def test_each_move_has_its_own_card_or_refusal(matches, monkeypatch):
    first, impatient, last = tables = matches(3)
    [rival] = (one for one in impatient.people.values() if one is not impatient.on_turn)
    monkeypatch.setattr(execution, "carry_out", None)
    movers = zip((first.on_turn, rival, last.on_turn), tables, strict=True)
    sent = post_together([(who, f"{at.route}/draw", {"source": "closed"}) for who, at in movers])
    one, refused, other = (json.loads(answer.content) for answer in sent)
    assert refused["errors"][0]["code"] == "not_your_turn"
    for answer, table in ((one, first), (other, last)):
        assert (answer["id"], answer["state"]["drawn_card"]) == (table.id, drawn(table))
        assert drawn(table)
    assert faults() == []


def test_they_cost_three_round_trips_however_many_they_are(matches, monkeypatch):
    orders = list(map(draw, matches(4)))
    trips, together = [], sql.together
    monkeypatch.setattr(sql, "together", lambda q, **how: trips.append(how) or together(q, **how))
    waiting.carry_out_at_once(orders)
    assert [how.get("wait", True) for how in trips] == [True, True, False, True]
    assert all(isinstance(order.outcome, bytes) for _, order in orders)


def test_a_retry_gets_its_first_answer(matches):
    [table] = matches(1)
    first, again = draw(table, "key"), draw(table, "key")
    waiting.carry_out_at_once([first])
    waiting.carry_out_at_once([again])
    assert (again[1].outcome, again[1].is_retry) == (first[1].outcome, True)


def test_a_move_that_ends_a_deal_goes_by_its_own_table(matches):
    [table] = matches(1, max_turns=10, deals=1)
    while table.seen_by()["deal_id"]:
        table.pass_turn()
    assert (table.seen_by()["state"]["last_deal"]["number"], faults()) == (1, [])


def test_a_late_move_and_a_tables_second_are_left_for_their_tables(matches, clock):
    [late] = matches(1)
    clock.reach(late.row.deadline)
    [prompt] = matches(1)
    orders = [draw(late), draw(prompt), draw(prompt)]
    waiting.carry_out_at_once(orders)
    assert [order.outcome is None for _, order in orders] == [True, False, True]


@pytest.mark.parametrize("error", [IntegrityError, OperationalError])
def test_a_fault_undoes_all_and_only_an_outage_fails_the_others(matches, error):
    def faulty(effect):
        raise error("unforeseen")

    spoiled, sound = matches(2)
    orders = [draw(sound), draw(spoiled, answer=faulty)]
    waiting.carry_out_at_once(orders)
    assert (orders[0][1].outcome is None, drawn(sound)) == (error is IntegrityError, None)


@pytest.mark.django_db(transaction=True)
def test_they_wait_for_no_table_and_no_key(matches):
    locked, retried, free = orders = list(map(draw, matches(3)))
    with database.connect() as other, other.transaction():
        other.execute("SELECT FROM tables_table WHERE id = %s FOR NO KEY UPDATE", [locked[0]])
        other.execute(*Claim([retried[1].key]).queries[0])
        waiting.carry_out_at_once(orders)
    assert (locked[1].outcome, retried[1].outcome, type(free[1].outcome)) == (None, None, bytes)
