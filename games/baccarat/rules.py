"""A table's settings, and the five spots that they price."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from games.baccarat.cards.tableau import Tableau
from games.core.fields import BASIS_POINTS, MAX_SECONDS, Amount, Seconds

MAX_DECKS = 8
# With fields.MAX_AMOUNT, this keeps the largest payout far below 2**53.
MAX_PAYS = 100

Pays = Annotated[int, Meta(ge=1, le=MAX_PAYS)]


class Spot(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"
    PLAYER_PAIR = "player_pair"
    BANKER_PAIR = "banker_pair"


MAIN_SPOTS = frozenset({Spot.PLAYER, Spot.BANKER})


class Dealing(StrEnum):
    AUTOMATIC = "automatic"
    DEALER = "dealer"


class BaccaratRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The settings of a Baccarat table. A change takes effect from the next shoe."""

    dealing: Annotated[
        Dealing,
        Meta(
            title="Dealing",
            description="The system deals, or a dealer enters the cards of a physical shoe.",
        ),
    ] = Dealing.AUTOMATIC
    decks: Annotated[
        int, Meta(ge=1, le=MAX_DECKS, title="Decks", description="Decks of 52 cards in a shoe.")
    ] = 8
    tableau: Annotated[
        Tableau,
        Meta(
            title="Tableau",
            description="When Banker draws after Player has. Inverted favours bets on Player.",
        ),
    ] = Tableau.STANDARD
    commission_bp: Annotated[
        int,
        Meta(
            ge=0,
            le=BASIS_POINTS,
            title="Commission (basis points)",
            description="Taken from a win on Banker. 500 is 5%.",
        ),
    ] = 500
    tie_pays: Annotated[
        Pays, Meta(title="Tie pays", description="A winning tie wager pays this many to 1.")
    ] = 8
    pair_pays: Annotated[
        Pays, Meta(title="Pair pays", description="A winning pair wager pays this many to 1.")
    ] = 11
    stake_step: Annotated[
        Amount, Meta(title="Stake step", description="Every stake is a multiple of this.")
    ] = 100
    min_stake: Annotated[
        Amount,
        Meta(title="Minimum stake", description="The least for one player on one spot in a deal."),
    ] = 100
    max_stake: Annotated[
        Amount,
        Meta(
            title="Maximum stake",
            description="The most for one player on Player, or on Banker, in a deal.",
        ),
    ] = 1_000_000
    max_side_stake: Annotated[
        Amount,
        Meta(
            title="Maximum side stake",
            description="The most for one player on the tie, or on one pair, in a deal.",
        ),
    ] = 100_000
    betting_seconds: Annotated[
        Seconds,
        Meta(title="Betting time (seconds)", description="How long a deal takes wagers."),
    ] = 15
    pause_seconds: Annotated[
        int,
        Meta(
            ge=0,
            le=MAX_SECONDS,
            title="Pause between deals (seconds)",
            description="From settlement to the next betting window, when dealing is automatic.",
        ),
    ] = 5
    allow_negative_edge: Annotated[
        bool,
        Meta(
            title="Allow a negative house edge",
            description="Accept settings under which a spot favours the bettor.",
        ),
    ] = False
    rest_after_deals: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | None,
        Meta(
            title="Rest after empty deals",
            description="After this many automatic deals in a row with no wager, the clock waits "
            "for the next wager. Leave it empty to deal for ever.",
        ),
    ] = None

    @property
    def automatic(self) -> bool:
        return self.dealing is Dealing.AUTOMATIC

    @property
    def least_stake(self) -> int:
        """The first multiple of the step that meets the minimum."""
        return self.min_stake + -self.min_stake % self.stake_step

    def most_on(self, spot: Spot) -> int:
        return self.max_stake if spot in MAIN_SPOTS else self.max_side_stake

    def pays(self, spot: Spot) -> int:
        """To 1, before commission."""
        if spot in MAIN_SPOTS:
            return 1
        return self.tie_pays if spot is Spot.TIE else self.pair_pays
