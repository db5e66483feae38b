"""What makes a group, and what makes a declaration."""

from collections.abc import Sequence
from enum import StrEnum

from games.core.cards import JOKER, RANKS, Card

MIN_GROUP = 3
ACE_LOW = RANKS
ACE_HIGH = RANKS[1:] + RANKS[0]

Groups = tuple[tuple[Card, ...], ...]


class GroupLabel(StrEnum):
    PURE_SEQUENCE = "pure_sequence"
    IMPURE_SEQUENCE = "impure_sequence"
    SET = "set"
    JOKERS = "jokers"  # one or two left over
    INVALID = "invalid"


def is_joker(card: Card, wild_rank: str) -> bool:
    return card == JOKER or card[0] == wild_rank


def label(group: Sequence[Card], wild_rank: str) -> GroupLabel:
    naturals = [card for card in group if not is_joker(card, wild_rank)]
    if len(group) < MIN_GROUP:
        return GroupLabel.INVALID if naturals else GroupLabel.JOKERS
    if JOKER not in group and _fit_in_a_run(group, len(group)):
        return GroupLabel.PURE_SEQUENCE
    if not naturals or _fit_in_a_run(naturals, len(group)):
        return GroupLabel.IMPURE_SEQUENCE
    if len({card[0] for card in naturals}) == 1 and len(set(naturals)) == len(naturals):
        return GroupLabel.SET
    return GroupLabel.INVALID


def labels(groups: Groups, wild_rank: str) -> tuple[GroupLabel, ...]:
    return tuple(label(group, wild_rank) for group in groups)


def declaration_fault(groups: Groups, wild_rank: str, ungrouped: Sequence[Card] = ()) -> str | None:
    """Why these groups, judged as they lie, are no declaration. None if they are one."""
    found = labels(groups, wild_rank)
    pure = found.count(GroupLabel.PURE_SEQUENCE)
    if GroupLabel.INVALID in found:
        cards = " ".join(groups[found.index(GroupLabel.INVALID)])
        return f"The group {cards} is neither a sequence nor a set."
    if not pure:
        return "A declaration needs a pure sequence."
    if pure + found.count(GroupLabel.IMPURE_SEQUENCE) < 2:
        return "A declaration needs a second sequence."
    if ungrouped:
        return f"Every card must be in a group. Left over: {' '.join(ungrouped)}."
    return None


def _fit_in_a_run(cards: Sequence[Card], length: int) -> bool:
    if len({card[1] for card in cards}) > 1 or len(set(cards)) < len(cards):
        return False
    for order in (ACE_LOW, ACE_HIGH):
        places = [order.index(card[0]) for card in cards]
        if max(places) - min(places) < length:
            return True
    return False
