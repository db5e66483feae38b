import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.cards import DECK, JOKER, RANKS, SUITS
from games.rummy.hands.groups import GroupLabel, declaration_fault, is_joker, label
from games.rummy.hands.scoring import best_arrangement, card_points
from tests.support.exhaustive import exhaustive_score, kind_of

CASES = Path(__file__).parents[3] / "cases"
TWO_DECKS = (*DECK, JOKER) * 2
KINDS = {
    "pure": GroupLabel.PURE_SEQUENCE,
    "impure": GroupLabel.IMPURE_SEQUENCE,
    "set": GroupLabel.SET,
    "jokers": GroupLabel.JOKERS,
    None: GroupLabel.INVALID,
}


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_text().splitlines()]


@st.composite
def hands(draw, jokers, size=13):
    """From a few neighbouring ranks and suits as well as from the whole pack, to make groups."""
    random = draw(st.randoms(use_true_random=True))
    wild_rank = random.choice(RANKS)
    wild = [card for card in TWO_DECKS if is_joker(card, wild_rank)]
    pool = []
    while len(pool) < size:
        start, suits = random.randrange(13), random.sample(SUITS, random.randint(1, 4))
        ranks = (RANKS * 2)[start : start + random.randint(3, 13)]
        pool = [c for c in TWO_DECKS if c[0] in ranks and c[1] in suits and c not in wild]
    count = random.choice(jokers)
    return random.sample(wild, count) + random.sample(pool, size - count), wild_rank


def check(cards, wild_rank, points, valid):
    best = best_arrangement(cards, wild_rank)
    assert (best.points, best.valid) == (points, valid), (cards, wild_rank)
    assert sorted(sum(best.groups, best.ungrouped)) == sorted(cards)
    kinds = [kind_of(group, wild_rank) for group in best.groups]
    assert None not in kinds
    saved = "pure" in kinds and kinds.count("pure") + kinds.count("impure") >= 2
    assert min(80, card_points(best.ungrouped if saved else cards, wild_rank)) == points
    assert (declaration_fault(best.groups, wild_rank, best.ungrouped) is None) == valid


def test_every_recorded_hand_scores_as_recorded():
    recorded = cases("rummy_hands.jsonl")
    assert len(recorded) > 500
    for case in recorded:
        check(case["cards"].split(), case["wild_rank"], case["points"], case["valid"])


def test_the_exhaustive_search_scores_the_named_hands_as_recorded():
    for case in cases("rummy_hands.jsonl")[:13]:
        score = exhaustive_score(case["cards"].split(), case["wild_rank"])
        assert score == (case["points"], case["valid"])


@pytest.mark.parametrize("case", cases("rummy_declarations.jsonl"), ids=lambda case: case["name"])
def test_groups_are_judged_as_sent(case):
    assert (declaration_fault(case["groups"], case["wild_rank"]) is None) == case["valid"]


@settings(max_examples=100)
@given(hands(jokers=range(4)))
def test_the_scorer_agrees_with_an_exhaustive_search(hand):
    check(*hand, *exhaustive_score(*hand))


@settings(max_examples=25)
@given(hands(jokers=range(4, 11)))
def test_the_scorer_agrees_with_an_exhaustive_search_on_hands_full_of_jokers(hand):
    check(*hand, *exhaustive_score(*hand))


@settings(max_examples=300)
@given(st.integers(3, 7).flatmap(lambda size: hands(jokers=range(size + 1), size=size)))
def test_a_group_is_labelled_as_the_exhaustive_search_labels_it(group):
    assert label(*group) is KINDS[kind_of(*group)]


@pytest.mark.parametrize(
    ("group", "kind"),
    [
        ("AS 2S 3S", "pure"),
        ("AS KS QS", "pure"),
        ("6H 7H 8H", "pure"),
        ("KS AS 2S", None),
        ("KS JK 2S", None),
        ("6H 7S 8H", "impure"),
        ("7H 7S JK", "impure"),
        ("KD 7S JK", "impure"),
        ("3S 3S 4S 5S", None),
        ("9S 9H JK", "set"),
        ("9S 9H 9D 9C JK", "set"),
        ("9S 9S 9H", None),
        ("7S JK", "jokers"),
        ("8S JK", None),
    ],
)
def test_groups_with_sevens_wild(group, kind):
    assert label(group.split(), "7") is KINDS[kind]


def test_aces_and_faces_are_ten_numbers_their_value_and_jokers_nothing():
    cards = ["AS", "KS", "QS", "JS", "TS", "9S", "2S", "7S", "JK"]
    assert [card_points([card], "7") for card in cards] == [10, 10, 10, 10, 10, 9, 2, 0, 0]
