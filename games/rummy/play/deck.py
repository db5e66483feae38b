"""How a deal's cards and toss follow from its secret. The undealt order is derived, never kept."""

from collections.abc import Sequence
from typing import NamedTuple

from games.core.cards import DECK, JOKER, Card
from games.core.shuffle import FairDice
from games.rummy.rules import HAND_SIZE

MOST_DECKS = 2


class Layout(NamedTuple):
    hands: list[tuple[Card, ...]]  # in seat order
    cut_card: Card
    open_card: Card
    closed: list[Card]  # top first


def pack(players: int) -> tuple[Card, ...]:
    return (*DECK, JOKER) * (1 if players == 2 else MOST_DECKS)


def lay_out(secret: str, seeds: Sequence[str], players: int) -> Layout:
    order = FairDice(secret, seeds, "cards").shuffled(pack(players))
    dealt = HAND_SIZE * players
    hands = [tuple(order[seat:dealt:players]) for seat in range(players)]
    return Layout(hands, order[dealt], order[dealt + 1], order[dealt + 2 :])


def toss(secret: str, seeds: Sequence[str], players: Sequence[str]) -> str:
    return players[FairDice(secret, seeds, "toss").below(len(players))]


def reshuffle(secret: str, seeds: Sequence[str], number: int, cards: Sequence[Card]) -> list[Card]:
    """The new closed deck, top first, from the open deck's cards, bottom first."""
    return FairDice(secret, seeds, f"reshuffle:{number}").shuffled(cards)


def wild_rank_of(cut_card: Card) -> str:
    return "A" if cut_card == JOKER else cut_card[0]
