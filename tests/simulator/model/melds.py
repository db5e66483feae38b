"""Scores a rummy hand: two sequences are chosen first, then the rest is grouped at its best."""

from functools import cache
from itertools import combinations

from tests.support.exhaustive import VALUES, kind_of


def is_wild(card, wild_rank):
    return card == "JK" or card[0] == wild_rank


def is_declaration(groups, wild_rank):
    kinds = [kind_of(group, wild_rank) for group in groups]
    return all(kinds) and "pure" in kinds and kinds.count("pure") + kinds.count("impure") >= 2


def score(cards, wild_rank):
    """The hand's points, and whether it can be declared."""
    values = [0 if is_wild(card, wild_rank) else VALUES[card[0]] for card in cards]
    groups = _groups(cards, wild_rank)

    @cache
    def left_over(places):
        """The fewest points, and then cards, that grouping these leaves."""
        if not places:
            return 0, 0
        first = min(places)
        points, count = left_over(places - {first})
        grouped = (left_over(places - g) for g in groups if first in g and g <= places)
        return min([(points + values[first], count + 1), *grouped])

    hand = frozenset(range(len(cards)))
    sequences = [group for group, kind in groups.items() if kind in ("pure", "impure")]
    rests = {
        hand - pure - second
        for pure in sequences
        if groups[pure] == "pure"
        for second in sequences
        if not pure & second
    }
    points, count = min(map(left_over, rests), default=(sum(values), len(cards)))
    return min(points, 80), count == 0


def _groups(cards, wild_rank):
    """Jokers aside, a group's cards share a suit or a rank, so only such subsets are tried."""
    subsets = set()
    for shared in set("".join(cards)):
        pool = [at for at, card in enumerate(cards) if shared in card or is_wild(card, wild_rank)]
        for size in range(1, len(pool) + 1):
            subsets.update(combinations(pool, size))
    kinds = ((places, kind_of([cards[at] for at in places], wild_rank)) for places in subsets)
    return {frozenset(places): kind for places, kind in kinds if kind}
