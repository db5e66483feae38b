"""An outcome is all that the pay table may ask about a deal."""

from typing import NamedTuple

from games.baccarat.cards.tableau import Winner, winner_of
from games.baccarat.results import Result


class Pairs(NamedTuple):
    """Of each hand's first two cards. `perfect` is a pair of one suit, in either hand."""

    player: bool
    banker: bool
    perfect: bool


class Outcome(NamedTuple):
    """The client works out the same facts, in its baccarat/payouts.js."""

    winner: Winner
    margin: int
    banker_total: int
    natural: bool
    player_pair: bool
    banker_pair: bool
    either_pair: bool
    perfect_pair: bool

    @classmethod
    def of_totals(cls, player: int, banker: int, natural: bool, pairs: Pairs) -> "Outcome":
        return cls(
            winner=winner_of(player, banker),
            margin=abs(player - banker),
            banker_total=banker,
            natural=natural,
            player_pair=pairs.player,
            banker_pair=pairs.banker,
            either_pair=pairs.player or pairs.banker,
            perfect_pair=pairs.perfect,
        )

    @classmethod
    def of(cls, result: Result) -> "Outcome":
        player, banker = result.player, result.banker
        perfect = any(hand.pair and len(set(hand.cards[:2])) == 1 for hand in (player, banker))
        pairs = Pairs(player.pair, banker.pair, perfect)
        # The winner as recorded: whether that follows from the cards is the referee's to say.
        outcome = cls.of_totals(player.total, banker.total, result.natural, pairs)
        return outcome._replace(winner=result.winner)
