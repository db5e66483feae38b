"""The arrangement of a hand that scores the fewest points. Exact, for one deck or two."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from games.core.cards import DECK, JOKER, RANKS, Card
from games.rummy.hands.groups import MIN_GROUP, Groups, is_joker
from games.rummy.hands.melds import BIT, PARTNERS, Meld, melds_led_by_lowest, pure_sequences
from games.rummy.rules import MAX_POINTS

_RANK_POINTS = dict(zip(RANKS, (10, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), strict=True))
_BIT_POINTS = {BIT[card]: _RANK_POINTS[card[0]] for card in DECK}

# The points of the cards left out, and the melds made.
_Plan = tuple[int, tuple[Meld, ...]]
_IMPOSSIBLE: _Plan = (1000, ())


class Arrangement(Struct, frozen=True):
    """Without a pure and a second sequence, the groups show progress but every card counts."""

    points: int
    valid: bool
    groups: Groups
    ungrouped: tuple[Card, ...]


def card_points(cards: Iterable[Card], wild_rank: str) -> int:
    return sum(_RANK_POINTS[card[0]] for card in cards if not is_joker(card, wild_rank))


def hand_points(cards: Sequence[Card], wild_rank: str) -> int:
    return best_arrangement(cards, wild_rank).points


def best_arrangement(cards: Sequence[Card], wild_rank: str) -> Arrangement:
    search = _Search(cards, wild_rank)
    left_out, melds = search.around_a_pure_sequence(needs_sequence=True)
    has_both_sequences = bool(melds)
    if not has_both_sequences:
        melds = (search.around_a_pure_sequence(needs_sequence=False)[1]) or search.freely()[1]
    groups, ungrouped = _lay_out(cards, melds, wild_rank)
    points = left_out if has_both_sequences else card_points(cards, wild_rank)
    valid = has_both_sequences and not ungrouped
    return Arrangement(min(points, MAX_POINTS), valid, groups, ungrouped)


def best_discard(cards: Sequence[Card], wild_rank: str) -> tuple[Card, Arrangement]:
    """The card to part with after a draw. Of equal choices, it keeps jokers and groups."""

    def cost(choice: tuple[Card, Arrangement]) -> tuple[int, bool, int]:
        card, kept = choice
        return kept.points, is_joker(card, wild_rank), card_points(kept.ungrouped, wild_rank)

    choices = (
        (card, best_arrangement(without(cards, card), wild_rank)) for card in sorted(set(cards))
    )
    return min(choices, key=cost)


def without(cards: Sequence[Card], card: Card) -> tuple[Card, ...]:
    """Less the last copy of the card, so that discarding a drawn card restores the hand."""
    place = len(cards) - 1 - cards[::-1].index(card)
    return (*cards[:place], *cards[place + 1 :])


class _Search:
    """Cards are two masks, those `held` and those held `twice`. Jokers are only counted."""

    def __init__(self, cards: Sequence[Card], wild_rank: str) -> None:
        self.held = self.twice = self.wild = self.jokers = 0
        self.known: dict[tuple[int, int, int, bool], _Plan] = {}
        for card in cards:
            if card == JOKER:
                self.jokers += 1
            elif card[0] == wild_rank:
                self.jokers += 1
                self.wild |= BIT[card]
            else:
                self.twice |= self.held & BIT[card]
                self.held |= BIT[card]

    def around_a_pure_sequence(self, needs_sequence: bool) -> _Plan:
        best = _IMPOSSIBLE
        for pure in pure_sequences(self.held | self.wild):
            held = self.held & ~pure.mask | self.twice & pure.mask
            jokers = self.jokers - (pure.mask & self.wild).bit_count()
            points, melds = self._best(held, self.twice & ~pure.mask, jokers, needs_sequence)
            if points < best[0]:
                best = points, (pure, *melds)
                if not points:
                    break
        return best

    def freely(self) -> _Plan:
        return self._best(self.held, self.twice, self.jokers, needs_sequence=False)

    def _best(self, held: int, twice: int, jokers: int, needs_sequence: bool) -> _Plan:
        """The lowest card either leads a meld or is left out."""
        if not held:
            return _IMPOSSIBLE if needs_sequence and jokers < MIN_GROUP else (0, ())
        key = held, twice, jokers, needs_sequence
        if known := self.known.get(key):
            return known
        lowest = held & -held
        best = _IMPOSSIBLE
        for meld in melds_led_by_lowest(held & PARTNERS[lowest]):
            mask, cost, is_sequence, _ = meld
            if cost > jokers:
                break
            points, melds = self._best(
                held & ~mask | twice & mask,
                twice & ~mask,
                jokers - cost,
                needs_sequence and not is_sequence,
            )
            if points < best[0]:
                best = points, (meld, *melds)
                if not points:
                    break
        if best[0] > _BIT_POINTS[lowest]:
            rest = held & ~lowest | twice & lowest
            points, melds = self._best(rest, twice & ~lowest, jokers, needs_sequence)
            if points + _BIT_POINTS[lowest] < best[0]:
                best = points + _BIT_POINTS[lowest], melds
        self.known[key] = best
        return best


def _lay_out(
    cards: Sequence[Card], melds: Sequence[Meld], wild_rank: str
) -> tuple[Groups, tuple[Card, ...]]:
    rest = sorted(cards, key=lambda card: BIT.get(card, 0))
    for meld in melds:
        for card in filter(None, meld.slots):
            rest.remove(card)
    jokers = [card for card in rest if is_joker(card, wild_rank)]
    groups = [tuple(card or jokers.pop() for card in meld.slots) for meld in melds]
    if jokers:
        groups.append(tuple(jokers))
    return tuple(groups), tuple(card for card in rest if not is_joker(card, wild_rank))
