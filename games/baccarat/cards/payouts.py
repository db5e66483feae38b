"""What a wager is paid."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from games.baccarat.cards.tableau import Winner
from games.baccarat.results import Result
from games.baccarat.rules import MAIN_SPOTS, BaccaratRules, Spot
from games.core.fields import BASIS_POINTS, Money
from games.core.records import WagerOpened, WagerStatus


class Payout(Struct, frozen=True):
    """`win` is before commission. `paid` is all that reaches the wallet, the stake included."""

    wager_id: str
    player: str
    spot: Spot
    amount: Money
    status: WagerStatus
    win: Money
    commission: Money
    paid: Money

    @property
    def wager(self) -> WagerOpened:
        return WagerOpened(self.wager_id, self.player, self.spot, self.amount)


class _Terms(Struct, frozen=True):
    """What one result means for every wager on a spot."""

    spot: Spot
    status: WagerStatus
    odds: int
    commission_bp: int
    returns_stake: bool

    @classmethod
    def of(cls, rules: BaccaratRules, result: Result, spot: Spot) -> Self:
        status = _status(spot, result)
        odds = rules.pays(spot) if status is WagerStatus.WON else 0
        commission_bp = rules.commission_bp if spot is Spot.BANKER else 0
        return cls(spot, status, odds, commission_bp, status is not WagerStatus.LOST)

    def pay(self, wager: WagerOpened) -> Payout:
        stake = wager.amount
        win = stake * self.odds
        # Exact: the settings make commission on one step whole, and stakes are whole steps.
        commission = win * self.commission_bp // BASIS_POINTS
        paid = stake + win - commission if self.returns_stake else 0
        return Payout(wager.id, wager.player, self.spot, stake, self.status, win, commission, paid)


def pay(rules: BaccaratRules, result: Result, wager: WagerOpened) -> Payout:
    return _Terms.of(rules, result, Spot(wager.spot)).pay(wager)


def pay_all(
    rules: BaccaratRules, result: Result, wagers: Iterable[WagerOpened]
) -> tuple[Payout, ...]:
    """As `pay` does for each, but judges each spot once, however many have backed it."""
    terms = {spot.value: _Terms.of(rules, result, spot) for spot in Spot}
    return tuple(terms[wager.spot].pay(wager) for wager in wagers)


def _status(spot: Spot, result: Result) -> WagerStatus:
    if spot in MAIN_SPOTS and result.winner is Winner.TIE:
        return WagerStatus.PUSHED
    match spot:
        case Spot.PLAYER_PAIR:
            won = result.player.pair
        case Spot.BANKER_PAIR:
            won = result.banker.pair
        case _:
            won = spot.value == result.winner.value
    return WagerStatus.WON if won else WagerStatus.LOST
