"""The cards of a table's state that only their holders may see."""

from msgspec import Struct
from msgspec.structs import replace

from games.core.cards import Card
from games.rummy.state import Play


class Held(Struct, frozen=True, array_like=True):
    hands: tuple[tuple[Card, ...], ...]
    drawn_card: Card | None


def hands(play: Play) -> dict[str, tuple[Card, ...]]:
    """By player, for a look back at a deal whose cards the reader may see."""
    return {hand.player: hand.cards for hand in play.deal.hands} if play.deal else {}


class HiddenHands:
    cards_type = Held

    def cards(self, play: Play) -> Held | None:
        deal = play.deal
        return Held(tuple(hand.cards for hand in deal.hands), deal.drawn_card) if deal else None

    def with_cards(self, play: Play, held: Held | None) -> Play:
        if not (play.match and (deal := play.deal)):
            return play
        held = held or Held(((),) * len(deal.hands), None)
        pairs = zip(deal.hands, held.hands, strict=True)
        hands = tuple(replace(hand, cards=cards) for hand, cards in pairs)
        deal = replace(deal, hands=hands, drawn_card=held.drawn_card)
        return replace(play, match=replace(play.match, deal=deal))
