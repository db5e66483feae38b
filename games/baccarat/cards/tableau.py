"""Who draws, and who wins: everything that follows from a deal's cards alone."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct

from games.core.cards import RANKS, Card

MOST_CARDS_IN_A_DEAL = 6


class Tableau(StrEnum):
    STANDARD = "standard"
    INVERTED = "inverted"


class Side(StrEnum):
    PLAYER = "player"
    BANKER = "banker"


class Winner(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"


_VALUES = dict(zip(RANKS, (1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0), strict=True))
_ANY = frozenset(range(10))
_NONE = frozenset[int]()

# By Banker's total: the values of Player's third card against which Banker draws.
_BANKER_DRAWS_AGAINST = {
    Tableau.STANDARD: {
        0: _ANY,
        1: _ANY,
        2: _ANY,
        3: _ANY - {8},
        4: frozenset({2, 3, 4, 5, 6, 7}),
        5: frozenset({4, 5, 6, 7}),
        6: frozenset({6, 7}),
        7: _NONE,
    },
    Tableau.INVERTED: {
        0: _ANY,
        1: _ANY,
        2: _ANY,
        3: _ANY - {8},
        4: _ANY - {2, 3, 4, 5, 6},
        5: _ANY - {4, 5, 6, 7},
        6: _ANY - {6, 7},
        7: _NONE,
    },
}


def value(card: Card) -> int:
    return _VALUES[card[0]]


def is_natural(two_card_total: int) -> bool:
    return two_card_total >= 8


def player_draws(total: int) -> bool:
    return total <= 5


def banker_draws(tableau: Tableau, total: int, players_third: int | None) -> bool:
    """`players_third` is the value of Player's third card, or None if Player stood."""
    if players_third is None:
        return total <= 5
    return players_third in _BANKER_DRAWS_AGAINST[tableau][total]


def winner_of(player_total: int, banker_total: int) -> Winner:
    if player_total == banker_total:
        return Winner.TIE
    return Winner.PLAYER if player_total > banker_total else Winner.BANKER


class BaccaratHand(Struct, frozen=True):
    cards: tuple[Card, ...]
    total: int
    pair: bool
    natural: bool

    @classmethod
    def of(cls, cards: Sequence[Card]) -> "BaccaratHand":
        total = sum(map(value, cards)) % 10
        pair = len(cards) >= 2 and cards[0][0] == cards[1][0]
        return cls(tuple(cards), total, pair, natural=len(cards) == 2 and is_natural(total))


class Hands(Struct, frozen=True):
    """Both hands of a deal, whole or in part. `cards` are theirs, in shoe order."""

    cards: tuple[Card, ...]
    player: BaccaratHand
    banker: BaccaratHand
    draws_next: Side | None


def lay_out(tableau: Tableau, cards: Iterable[Card]) -> Hands:
    """Deals from `cards` until the deal is complete or they run out. The rest stay untouched."""
    source = iter(cards)
    dealt: list[Card] = []
    hands = {side: BaccaratHand.of(()) for side in Side}
    while (side := _draws_next(tableau, *hands.values())) and (card := next(source, None)):
        dealt.append(card)
        hands[side] = BaccaratHand.of((*hands[side].cards, card))
    return Hands(tuple(dealt), hands[Side.PLAYER], hands[Side.BANKER], side)


def _draws_next(tableau: Tableau, player: BaccaratHand, banker: BaccaratHand) -> Side | None:
    if len(banker.cards) < 2:
        return Side.PLAYER if len(player.cards) == len(banker.cards) else Side.BANKER
    if player.natural or banker.natural or len(banker.cards) == 3:
        return None
    if len(player.cards) == 2 and player_draws(player.total):
        return Side.PLAYER
    players_third = value(player.cards[2]) if len(player.cards) == 3 else None
    return Side.BANKER if banker_draws(tableau, banker.total, players_third) else None
