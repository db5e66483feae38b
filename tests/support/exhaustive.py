"""A rummy hand scored the plain way: try every subset as a group, and every way to combine them.

It shares no code with games.rummy, so that each checks the other.
"""

from functools import cache
from itertools import combinations

LADDER = "A23456789TJQKA"
VALUES = {"A": 10, "T": 10, "J": 10, "Q": 10, "K": 10} | {str(n): n for n in range(2, 10)}
RUNS = {
    size: [set(LADDER[start : start + size]) for start in range(len(LADDER) - size + 1)]
    for size in range(3, 14)
}


def kind_of(group, wild_rank):
    """One of pure, impure, set and jokers, or None for no group at all."""
    naturals = [card for card in group if card != "JK" and card[0] != wild_rank]
    if len(group) < 3:
        return None if naturals else "jokers"
    if "JK" not in group and _within_a_run(group, len(group)):
        return "pure"
    if _within_a_run(naturals, len(group)):
        return "impure"
    ranks, suits = {card[0] for card in naturals}, {card[1] for card in naturals}
    return "set" if len(ranks) == 1 and len(suits) == len(naturals) else None


def exhaustive_score(cards, wild_rank):
    """The fewest points that the cards can score, and whether they can be declared."""
    values = [0 if card == "JK" or card[0] == wild_rank else VALUES[card[0]] for card in cards]
    groups_from = {place: [] for place in range(len(cards))}
    for size in range(1, len(cards) + 1):
        for places in combinations(range(len(cards)), size):
            if kind := kind_of([cards[place] for place in places], wild_rank):
                groups_from[places[0]].append((frozenset(places), kind))

    @cache
    def outcomes(left):
        """Every (ungrouped points, any card ungrouped, any pure sequence, sequences up to two)."""
        if not left:
            return {(0, False, False, 0)}
        first = min(left)
        found = {
            (points + values[first], True, pure, sequences)
            for points, _, pure, sequences in outcomes(left - {first})
        }
        for group, kind in groups_from[first]:
            if group <= left:
                for points, loose, pure, sequences in outcomes(left - group):
                    total = min(2, sequences + (kind in ("pure", "impure")))
                    found.add((points, loose, pure or kind == "pure", total))
        return found

    saved = [
        (points, loose)
        for points, loose, pure, sequences in outcomes(frozenset(range(len(cards))))
        if pure and sequences == 2
    ]
    points = min(80, sum(values), *(points for points, _ in saved))
    return points, any(not loose for _, loose in saved)


def _within_a_run(cards, size):
    ranks, suits = {card[0] for card in cards}, {card[1] for card in cards}
    return len(suits) <= 1 and len(ranks) == len(cards) and any(ranks <= run for run in RUNS[size])
