"""What a wager is paid."""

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


def pay(rules: BaccaratRules, result: Result, wager: WagerOpened) -> Payout:
    spot, stake = Spot(wager.spot), wager.amount
    status = _status(spot, result)
    win = stake * rules.pays(spot) if status is WagerStatus.WON else 0
    # Exact: the settings make commission on one step whole, and stakes are whole steps.
    commission = win * rules.commission_bp // BASIS_POINTS if spot is Spot.BANKER else 0
    paid = 0 if status is WagerStatus.LOST else stake + win - commission
    return Payout(wager.id, wager.player, spot, stake, status, win, commission, paid)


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
