"""What each event means for the Deal and Wager rows."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from games.baccarat import events
from games.baccarat.cards.payouts import Payout
from games.baccarat.cards.tableau import Winner
from games.baccarat.results import Result
from games.baccarat.state import BaccaratTable
from games.core.cards import Card
from games.core.events import Event
from games.core.records import (
    DealBegan,
    DealEnded,
    DealStatus,
    Record,
    WagerClosed,
    WagerOpened,
    WagerStatus,
)


class BaccaratDealResult(Struct, frozen=True):
    """A void deal has only its `shoe` and `void_reason`.

    In an automatic shoe, the deal's cards lie from `shoe_position` (from 0) of the shuffled order.
    """

    shoe: int
    number_in_shoe: int | None = None
    shoe_position: int | None = None
    winner: Winner | None = None
    player_total: int | None = None
    banker_total: int | None = None
    natural: bool = False
    player_pair: bool = False
    banker_pair: bool = False
    corrections: int = 0
    void_reason: str | None = None


class BaccaratDealCards(Struct, frozen=True):
    player: tuple[Card, ...]
    banker: tuple[Card, ...]
    shoe_order: tuple[Card, ...]


def records(event: Event, after: BaccaratTable) -> Iterator[Record]:
    match event:
        case events.BettingOpened():
            yield DealBegan(event.deal_id, event.number, event.rules, after.play.shoe.commitment)
        case events.WagersPlaced():
            yield from (bet.in_deal(event.deal_id) for bet in event.wagers)
        case events.WagerCancelled():
            yield _refunded(event.wager.in_deal(event.deal_id), WagerStatus.CANCELLED)
        case events.DealVoided():
            result = BaccaratDealResult(after.play.shoe.number, void_reason=event.reason)
            yield DealEnded(event.deal_id, DealStatus.VOID, result, None)
            for bet in event.refunds:
                yield _refunded(bet.in_deal(event.deal_id), WagerStatus.VOID)
        case events.DealSettled():
            yield _finished(event.deal_id, event.result, corrections=0)
            yield from _paid(event.payouts)
        case events.DealCorrected():
            yield _finished(event.deal_id, event.result, event.correction)
            yield from _paid(event.payouts)


def _refunded(wager: WagerOpened, status: WagerStatus) -> WagerClosed:
    return WagerClosed(wager.id, status, wager.amount)


def _paid(payouts: Iterable[Payout]) -> Iterator[WagerClosed]:
    for payout in payouts:
        yield WagerClosed(payout.wager_id, payout.status, payout.paid, payout.commission)


def _finished(deal_id: str, result: Result, corrections: int) -> DealEnded:
    public = BaccaratDealResult(
        shoe=result.place.shoe,
        number_in_shoe=result.place.number,
        shoe_position=result.place.position,
        winner=result.winner,
        player_total=result.player.total,
        banker_total=result.banker.total,
        natural=result.natural,
        player_pair=result.player.pair,
        banker_pair=result.banker.pair,
        corrections=corrections,
    )
    cards = BaccaratDealCards(result.player.cards, result.banker.cards, result.cards)
    return DealEnded(deal_id, DealStatus.FINISHED, public, cards)
