"""Every group worth trying, as bit masks for the scorer. A card's bit is its place in the deck.

No sequence here is longer than five, since a longer one splits into two at no cost.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from games.core.cards import DECK, RANKS, SUITS, Card
from games.rummy.hands.groups import MIN_GROUP

BIT = {card: 1 << place for place, card in enumerate(DECK)}
_LADDER = RANKS + RANKS[0]
_LONGEST = 2 * MIN_GROUP - 1


class Meld(NamedTuple):
    mask: int
    jokers: int
    is_sequence: bool
    slots: tuple[Card | None, ...]  # as it lies on the table, with None for a joker


def _meld(slots: Iterable[Card | None], is_sequence: bool) -> Meld:
    laid = tuple(slots)
    return Meld(sum(BIT[card] for card in laid if card), laid.count(None), is_sequence, laid)


def _sequences() -> Iterator[Meld]:
    for suit in SUITS:
        for length in range(MIN_GROUP, _LONGEST + 1):
            for start in reversed(range(len(_LADDER) - length + 1)):
                run = [rank + suit for rank in _LADDER[start : start + length]]
                for size in range(1, length + 1):
                    for held in combinations(run, size):
                        yield _meld((card if card in held else None for card in run), True)


def _sets() -> Iterator[Meld]:
    for rank in RANKS:
        for size in range(2, len(SUITS) + 1):
            for suits in combinations(SUITS, size):
                cards: list[Card | None] = [rank + suit for suit in suits]
                yield _meld(cards + [None] * (MIN_GROUP - size), False)


def _by_lowest_bit() -> dict[int, list[Meld]]:
    """The cheapest meld of each choice of cards. Those likeliest to finish a hand come first."""
    melds = sorted((*_sequences(), *_sets()), key=lambda meld: (meld.jokers, -len(meld.slots)))
    cheapest: dict[int, Meld] = {}
    for meld in melds:
        cheapest.setdefault(meld.mask, meld)
    index: dict[int, list[Meld]] = {bit: [] for bit in BIT.values()}
    for mask, meld in cheapest.items():
        index[mask & -mask].append(meld)
    return index


_MELDS = _by_lowest_bit()

# For each card, the later cards that can share a meld with it.
PARTNERS = {
    bit: sum(other for other in BIT.values() if any(other & meld.mask for meld in melds))
    for bit, melds in _MELDS.items()
}


@cache
def melds_led_by_lowest(cards: int) -> tuple[Meld, ...]:
    """`cards` is one card and some of its PARTNERS, which bounds the cache."""
    return tuple(meld for meld in _MELDS[cards & -cards] if meld.mask & cards == meld.mask)


@cache
def _pure_runs(suit_cards: int) -> tuple[Meld, ...]:
    return tuple(
        meld
        for bit, melds in _MELDS.items()
        if bit & suit_cards
        for meld in melds
        if meld.is_sequence and not meld.jokers and meld.mask & suit_cards == meld.mask
    )


_SUIT_MASKS = [sum(BIT[rank + suit] for rank in RANKS) for suit in SUITS]


def pure_sequences(cards: int) -> list[Meld]:
    return [meld for suit in _SUIT_MASKS for meld in _pure_runs(cards & suit)]
