"""The client's scorer gives what the server's gives, down to the order of the cards."""

import json
import subprocess
from itertools import pairwise
from pathlib import Path
from random import Random

import msgspec
import pytest

from games.core.cards import DECK, JOKER, RANKS, SUITS
from games.rummy.hands.evaluation import EvaluationRequest, evaluate
from games.rummy.hands.groups import GroupLabel, is_joker

pytestmark = pytest.mark.slow

TESTS = Path(__file__).parents[2]
TWO_DECKS = (*DECK, JOKER) * 2


def agreed(requests):
    command = ["node", TESTS / "js" / "score-hands.js"]
    answers = json.loads(subprocess.check_output(command, input=json.dumps(requests).encode()))
    for request, answer in zip(requests, answers, strict=True):
        due = evaluate(msgspec.convert(request, EvaluationRequest))
        assert answer == json.loads(msgspec.json.encode(due)), request
    return answers


def recorded(name):
    return map(json.loads, (TESTS / "cases" / name).read_text().splitlines())


def hand(random, size, jokers):
    """Often from a few neighbouring ranks and suits, to make groups."""
    wild_rank, pool = random.choice(RANKS), []
    wild = [card for card in TWO_DECKS if is_joker(card, wild_rank)]
    while len(pool) < size:
        suits = random.sample(SUITS, random.randint(1, 4))
        ranks = (RANKS * 2)[random.randrange(13) :][: random.randint(3, 13)]
        pool = [c for c in TWO_DECKS if c[0] in ranks and c[1] in suits and c not in wild]
    count = random.choice(jokers)
    cards = random.sample(wild, count) + random.sample(pool, size - count)
    return {"wild_rank": wild_rank, "cards": random.sample(cards, size)}


def test_recorded_hands_and_declarations():
    hands = [one | {"cards": one["cards"].split()} for one in recorded("rummy_hands.jsonl")]
    assert [one["points"] for one in agreed(hands)] == [one["points"] for one in hands]
    laid = list(recorded("rummy_declarations.jsonl"))
    assert [one["valid"] for one in agreed(laid)] == [one["valid"] for one in laid]


@pytest.mark.parametrize("jokers", [range(4), range(4, 11)], ids=["few jokers", "many jokers"])
def test_seeded_hands_before_and_after_a_draw(jokers):
    random = Random(jokers.start)
    answers = agreed([hand(random, size, jokers) for size in [13] * 2500 + [14] * 500])
    assert {one["valid"] for one in answers} == {True, False}


def test_seeded_declarations_as_arranged_and_as_cut_elsewhere():
    random, requests = Random(0), []
    hands = [hand(random, 13, range(11)) for _ in range(1000)]
    for one, best in zip(hands, agreed(hands), strict=True):
        groups = [group for group in (*best["groups"], best["ungrouped"]) if group]
        cards = [card for group in groups for card in group]
        cuts = [0, *sorted(random.sample(range(1, 13), random.randrange(5))), 13]
        for laid in (groups, [cards[start:end] for start, end in pairwise(cuts)]):
            requests.append({"wild_rank": one["wild_rank"], "groups": laid})
    answers = agreed(requests)
    assert {label for one in answers for label in one["labels"]} == set(GroupLabel)
    assert {"A declaration needs a pure sequence.", None} < {one["reason"] for one in answers}
