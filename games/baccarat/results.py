"""A complete deal: its hands, its winner, and its place in the shoe."""

from msgspec import Struct

from games.baccarat.cards.tableau import BaccaratHand, Hands, Winner, winner_of
from games.core.cards import Card


class Place(Struct, frozen=True):
    shoe: int
    number: int  # among the shoe's settled deals, from 1
    position: int | None  # of the first card in the shuffled order, from 0; None if physical


class Result(Struct, frozen=True):
    winner: Winner
    player: BaccaratHand
    banker: BaccaratHand
    cards: tuple[Card, ...]  # in shoe order
    place: Place

    @classmethod
    def of(cls, hands: Hands, place: Place) -> "Result":
        winner = winner_of(hands.player.total, hands.banker.total)
        return cls(winner, hands.player, hands.banker, hands.cards, place)

    @property
    def natural(self) -> bool:
        return self.player.natural or self.banker.natural
