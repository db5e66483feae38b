import json
from fractions import Fraction
from math import perm
from pathlib import Path

import msgspec
import pytest

from games.baccarat.cards.odds import combinations, house_edges
from games.baccarat.cards.tableau import Tableau
from games.baccarat.game import BACCARAT
from games.baccarat.rules import BaccaratRules

CASE_FILE = Path(__file__).parents[3] / "cases" / "baccarat_odds.jsonl"
CASES = [json.loads(line) for line in CASE_FILE.read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['decks']}-{case['tableau']}")
def test_counts_and_edges_equal_an_exhaustive_search(case):
    rules = BaccaratRules(decks=case["decks"], tableau=Tableau(case["tableau"]))
    assert msgspec.to_builtins(combinations(rules.decks, rules.tableau)) == case["combinations"]
    edges = dict(case["house_edge"])
    edges["player_pair"] = edges["banker_pair"] = edges.pop("pair")
    assert {spot: round(edge, 6) for spot, edge in BACCARAT.house_edge(rules).items()} == edges


@pytest.mark.parametrize("tableau", Tableau)
@pytest.mark.parametrize("decks", range(1, 9))
def test_every_six_card_draw_is_counted_once(decks, tableau):
    counts = combinations(decks, tableau)
    assert counts.banker + counts.player + counts.tie == perm(52 * decks, 6)


def test_the_edges_follow_the_pay_table():
    edges = house_edges(BaccaratRules(commission_bp=0, tie_pays=9, pair_pays=12))
    assert edges["banker"] == -edges["player"]
    assert edges["tie"] == 1 - Fraction(10 * 475627426473216, perm(416, 6))
    assert edges["player_pair"] == edges["banker_pair"] == Fraction(12, 415)
