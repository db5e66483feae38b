"""What can happen at a Baccarat table."""

from enum import StrEnum

from msgspec import Struct

from games.baccarat.cards.payouts import Payout
from games.baccarat.cards.shoe import Burn
from games.baccarat.results import Result
from games.baccarat.rules import BaccaratRules, Spot
from games.core.events import Event
from games.core.fields import Money
from games.core.records import WagerOpened


class Bet(Struct, frozen=True, omit_defaults=True):
    """A wager in the log. Other players see it without its id and its player.

    It has a `currency` only if that is not the table's own, and so have its payout and any debt.
    """

    wager_id: str | None
    player: str | None
    spot: Spot
    amount: Money
    currency: str | None = None

    @classmethod
    def of(cls, wager: WagerOpened) -> "Bet":
        return cls(wager.id, wager.player, Spot(wager.spot), wager.amount, wager.currency)

    def in_deal(self, deal_id: str) -> WagerOpened:
        if self.wager_id is None or self.player is None:
            raise ValueError("A redacted wager belongs to nobody.")
        return WagerOpened(
            self.wager_id, self.player, self.spot, self.amount, deal_id, None, self.currency
        )


class Shortfall(Struct, frozen=True, omit_defaults=True):
    """What a correction could not take back from a wallet, and the player now owes."""

    player: str
    amount: Money
    currency: str | None = None


class Repayment(Struct, frozen=True, omit_defaults=True):
    """The part of a correction in the player's favour that went to their debt."""

    player: str
    amount: Money
    currency: str | None = None


class ShoeEnding(StrEnum):
    CUT_CARD = "cut_card"
    DEALER = "dealer"
    VOID = "void"
    CLOSE = "close"


class ShoeStarted(Event, frozen=True):
    """The settings are fixed until the shoe ends. A physical shoe has no commitment or burn."""

    shoe: int
    rules: BaccaratRules
    commitment: str | None = None
    seeds: tuple[str, ...] = ()
    burn: Burn | None = None


class ShoeEnded(Event, frozen=True):
    shoe: int
    cause: ShoeEnding


class BettingOpened(Event, frozen=True):
    """A deal begins. It is judged for ever by these `rules`."""

    in_receipts = True

    deal_id: str
    number: int
    shoe: int
    rules: BaccaratRules


class WagersPlaced(Event, frozen=True):
    personal = True
    in_receipts = True

    deal_id: str
    wagers: tuple[Bet, ...]


class WagerCancelled(Event, frozen=True):
    personal = True
    in_receipts = True

    deal_id: str
    wager: Bet


class BettingClosed(Event, frozen=True):
    deal_id: str


class DealSettled(Event, frozen=True):
    in_receipts = True
    owned_fields = {"payouts": "player"}

    deal_id: str
    result: Result
    payouts: tuple[Payout, ...]


class DealVoided(Event, frozen=True):
    in_receipts = True
    owned_fields = {"refunds": "player"}

    deal_id: str
    reason: str
    refunds: tuple[Bet, ...]


class IntervalEnded(Event, frozen=True):
    """The wait between two automatic deals is over."""


class DealCorrected(Event, frozen=True):
    """Takes back `previous_payouts` and pays `payouts`. `correction` counts the deal's, from 1."""

    amends = True
    in_receipts = True
    owned_fields = {
        "payouts": "player",
        "previous_payouts": "player",
        "shortfalls": "player",
        "repayments": "player",
        "requested_by": "requested_by",
    }

    deal_id: str
    correction: int
    reason: str
    requested_by: str | None
    rules: BaccaratRules
    previous_result: Result
    previous_payouts: tuple[Payout, ...]
    result: Result
    payouts: tuple[Payout, ...]
    shortfalls: tuple[Shortfall, ...]
    repayments: tuple[Repayment, ...] = ()


EVENTS: tuple[type[Event], ...] = (
    ShoeStarted,
    ShoeEnded,
    BettingOpened,
    WagersPlaced,
    WagerCancelled,
    BettingClosed,
    DealSettled,
    DealVoided,
    IntervalEnded,
    DealCorrected,
)
