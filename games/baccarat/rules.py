"""A table's settings, and the names of the spots that they price."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple, force_setattr, replace

from games.baccarat.cards.tableau import Tableau
from games.core.fields import BASIS_POINTS, MAX_AMOUNT, MAX_SECONDS, Amount, Seconds

MAX_DECKS = 8
MAX_CURRENCIES = 50
# With fields.MAX_AMOUNT, this keeps the largest payout far below 2**53.
MAX_PAYS = 100

Pays = Annotated[int, Meta(ge=1, le=MAX_PAYS)]


class Spot(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"
    PLAYER_PAIR = "player_pair"
    BANKER_PAIR = "banker_pair"
    PLAYER_BONUS = "player_bonus"
    BANKER_BONUS = "banker_bonus"
    EITHER_PAIR = "either_pair"
    PERFECT_PAIR = "perfect_pair"


class SideBet(StrEnum):
    """A spot that a table has only if its settings list it."""

    PLAYER_BONUS = Spot.PLAYER_BONUS.value
    BANKER_BONUS = Spot.BANKER_BONUS.value
    EITHER_PAIR = Spot.EITHER_PAIR.value
    PERFECT_PAIR = Spot.PERFECT_PAIR.value


MAIN_SPOTS = frozenset({Spot.PLAYER, Spot.BANKER})
STANDARD_SPOTS = tuple(spot for spot in Spot if spot.name not in SideBet.__members__)


class Dealing(StrEnum):
    AUTOMATIC = "automatic"
    DEALER = "dealer"


class CurrencyLimits(Struct, frozen=True, forbid_unknown_fields=True):
    """A table's limits in a currency beside its own, in that currency's minor units.

    A limit that is left out stands to `max_stake` as the table's own does to the table's.
    """

    min_stake: Annotated[Amount, Meta(title="Minimum stake")]
    max_stake: Annotated[Amount, Meta(title="Maximum stake")]
    stake_step: Annotated[Amount, Meta(title="Stake step")] = 100
    max_side_stake: Annotated[Amount | None, Meta(title="Maximum side stake")] = None
    max_exposure: Annotated[Amount | None, Meta(title="Maximum exposure")] = None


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
            description="Taken from a win on Banker, except in the no-commission game. 500 is 5%.",
        ),
    ] = 500
    tie_pays: Annotated[
        Pays, Meta(title="Tie pays", description="A winning tie wager pays this many to 1.")
    ] = 8
    pair_pays: Annotated[
        Pays, Meta(title="Pair pays", description="Player pair and Banker pair pay this many to 1.")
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
            description="The most for one player on any other spot in a deal.",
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
    banker_six_pays_half: Annotated[
        bool,
        Meta(
            title="No-commission Banker",
            description="Banker's win on a total of 6 pays 1 to 2, in place of any commission.",
        ),
    ] = False
    side_bets: Annotated[
        tuple[SideBet, ...],
        Meta(
            max_length=len(SideBet),
            title="Side bets",
            description="The spots offered beside Player, Banker, the tie and the two pairs.",
        ),
    ] = ()
    side_bets_until_deal: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        Meta(
            title="Side bets until deal",
            description="Side bets and pairs stop after this many deals of a shoe, since counting "
            "cards pays at its end. Eight decks last about 80. Leave it empty to never stop them.",
        ),
    ] = None
    max_exposure: Annotated[
        Amount | None,
        Meta(
            title="Maximum exposure",
            description="The most that one deal may pay in wins, to all players together, "
            "whatever its result. Leave it empty for no cap.",
        ),
    ] = None
    currencies: Annotated[
        dict[str, CurrencyLimits],
        Meta(
            max_length=MAX_CURRENCIES,
            title="Other currencies",
            description="Each has its own stakes, limits and cap, and nothing is converted. A "
            "maximum that is left empty stands to the maximum stake as the table's own does.",
        ),
    ] = {}

    def __hash__(self) -> int:
        return hash(astuple(self)[:-1])  # all but the currencies, which are a dict

    def __post_init__(self) -> None:
        if self.currencies:
            by_code = {code.upper(): limits for code, limits in self.currencies.items()}
            if len(by_code) < len(self.currencies):
                raise ValueError("A currency is given twice.")
            force_setattr(self, "currencies", dict(sorted(by_code.items())))
        if self.side_bets:  # in one order, so that equal offers are equal settings
            force_setattr(self, "side_bets", tuple(one for one in SideBet if one in self.side_bets))

    @property
    def spots(self) -> tuple[Spot, ...]:
        return (*STANDARD_SPOTS, *map(Spot, self.side_bets))

    @property
    def automatic(self) -> bool:
        return self.dealing is Dealing.AUTOMATIC

    @property
    def least_stake(self) -> int:
        """The first multiple of the step that meets the minimum."""
        return self.min_stake + -self.min_stake % self.stake_step

    def in_currency(self, currency: str | None) -> "BaccaratRules":
        """With the limits of one of `currencies`. None is the table's own."""
        if currency is None:
            return self
        limits = self.currencies[currency]
        least = limits.min_stake + -limits.min_stake % limits.stake_step

        def scaled(own: int) -> int:
            return min(max(own * limits.max_stake // self.max_stake, least), MAX_AMOUNT)

        return replace(
            self,
            min_stake=limits.min_stake,
            max_stake=limits.max_stake,
            stake_step=limits.stake_step,
            max_side_stake=limits.max_side_stake or scaled(self.max_side_stake),
            max_exposure=limits.max_exposure or (self.max_exposure and scaled(self.max_exposure)),
            currencies={},
        )

    def most_on(self, spot: Spot) -> int:
        return self.max_stake if spot in MAIN_SPOTS else self.max_side_stake
