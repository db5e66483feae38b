"""How a bot plays a rummy hand: get a pure sequence, then a second, then group the rest."""

from collections.abc import Sequence

from games.core.cards import JOKER, RANKS, Card
from games.rummy.hands.scoring import best_arrangement, best_discard


def wants(hand: Sequence[Card], card: Card, wild_rank: str) -> bool:
    """Whether the open card is worth taking."""
    before = best_arrangement(hand, wild_rank)
    after = best_discard([*hand, card], wild_rank)[1]
    completes_run = _run_length(card, hand) >= 3 and card not in hand
    return completes_run or (bool(before.groups) and len(after.ungrouped) < len(before.ungrouped))


def choose_discard(hand: Sequence[Card], wild_rank: str) -> tuple[Card, bool]:
    """The card to part with, and whether the other 13 can be declared."""
    card, best = best_discard(hand, wild_rank)
    if best.valid:
        return card, True
    loose = [one for one in (card, *best.ungrouped) if one != JOKER and one[0] != wild_rank]
    return min(loose or [card], key=lambda one: _promise(one, hand)), False


def _promise(card: Card, hand: Sequence[Card]) -> int:
    """Higher for a card that is close to being in a group."""
    if hand.count(card) > 1:
        return 0
    suit = {RANKS.index(other[0]) for other in hand if other != JOKER and other[1] == card[1]}
    near = sum(abs(rank - RANKS.index(card[0])) == 2 for rank in suit)
    mates = len({other for other in hand if other != JOKER and other[0] == card[0]})
    return 3 * _run_length(card, hand) + near + mates


def _run_length(card: Card, hand: Sequence[Card]) -> int:
    """Of the unbroken run in one suit that the card would be part of."""
    if card == JOKER:
        return 3
    held = "".join(rank if rank + card[1] in (*hand, card) else " " for rank in f"{RANKS}A")
    return max(len(run) for run in held.split() if card[0] in run)
