"""What a wager is paid."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from games.baccarat.cards.outcomes import Outcome
from games.baccarat.cards.pay_table import line_for, lines_of
from games.baccarat.results import Result
from games.baccarat.rules import BaccaratRules, Spot
from games.core.fields import BASIS_POINTS, Money
from games.core.records import WagerOpened, WagerStatus


class Payout(Struct, frozen=True, omit_defaults=True):
    """`win` is before commission. `paid` is all that reaches the wallet, the stake included."""

    wager_id: str
    player: str
    spot: Spot
    amount: Money
    status: WagerStatus
    win: Money
    commission: Money
    paid: Money
    currency: str | None = None

    @property
    def wager(self) -> WagerOpened:
        return WagerOpened(
            self.wager_id, self.player, self.spot, self.amount, currency=self.currency
        )


class _Terms(Struct, frozen=True):
    """What one result means for every wager on a spot."""

    spot: Spot
    status: WagerStatus
    pays: int = 0
    per: int = 1
    commission_bp: int = 0

    @classmethod
    def of(cls, rules: BaccaratRules, outcome: Outcome, spot: Spot) -> Self:
        line = line_for(lines_of(rules, spot), outcome)
        if line is None:
            return cls(spot, WagerStatus.LOST)
        pays, per = line.odds(rules).as_integer_ratio()
        status = WagerStatus.WON if pays else WagerStatus.PUSHED
        return cls(spot, status, pays, per, line.commission_bp(rules))

    def pay(self, wager: WagerOpened) -> Payout:
        stake = wager.amount
        # Exact: the settings make both whole on one step, and stakes are whole steps.
        win = stake * self.pays // self.per
        commission = win * self.commission_bp // BASIS_POINTS
        paid = 0 if self.status is WagerStatus.LOST else stake + win - commission
        owner, currency = wager.player, wager.currency
        return Payout(
            wager.id, owner, self.spot, stake, self.status, win, commission, paid, currency
        )


def pay(rules: BaccaratRules, result: Result, wager: WagerOpened) -> Payout:
    return _Terms.of(rules, Outcome.of(result), Spot(wager.spot)).pay(wager)


def pay_all(
    rules: BaccaratRules, result: Result, wagers: Iterable[WagerOpened]
) -> tuple[Payout, ...]:
    """As `pay` does for each, but judges each spot once, however many have backed it."""
    outcome = Outcome.of(result)
    terms = {spot.value: _Terms.of(rules, outcome, spot) for spot in Spot}
    return tuple(terms[wager.spot].pay(wager) for wager in wagers)
