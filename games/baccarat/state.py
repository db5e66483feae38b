"""A table's play, as a fold over its events. It holds totals per spot, never the wagers."""

import math
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from games.baccarat import events
from games.baccarat.cards.shoe import Shoe
from games.baccarat.results import Result
from games.baccarat.rules import BaccaratRules, Spot
from games.core.events import Event
from games.core.table import Countdown, TableState


class BaccaratPhase(StrEnum):
    IDLE = "idle"  # closed, or waiting for the dealer to open betting
    BETTING = "betting"
    DEALING = "dealing"  # waiting for the dealer's cards
    INTERVAL = "interval"  # between two automatic deals


class Play(Struct, frozen=True):
    phase: BaccaratPhase = BaccaratPhase.IDLE
    latest_shoe: Shoe | None = None  # kept after it ends, for its scoreboards
    deal_id: str | None = None
    deal_number: int = 0
    totals: dict[Spot, int] = {}
    last_deal_id: str | None = None  # settled or void
    last_settled_id: str | None = None
    last_result: Result | None = None
    void_reason: str | None = None  # if the last deal was void
    empty_deals: int = 0  # in a row, at a table that may rest
    other_totals: dict[str, dict[Spot, int]] = {}  # by currency, for all but the table's own

    @property
    def resting(self) -> bool:
        """Betting is open, and its clock waits for the first wager."""
        if self.phase is not BaccaratPhase.BETTING or self.totals or self.other_totals:
            return False
        rules = self.shoe.rules
        return rules.automatic and self.empty_deals >= (rules.rest_after_deals or math.inf)

    def totals_in(self, currency: str | None) -> dict[Spot, int]:
        return self.other_totals.get(currency, {}) if currency else self.totals

    @property
    def shoe_in_use(self) -> Shoe | None:
        return self.latest_shoe if self.latest_shoe and self.latest_shoe.in_use else None

    @property
    def shoe(self) -> Shoe:
        """For rules that apply only once a shoe has started."""
        if self.latest_shoe is None:
            raise ValueError("No shoe has started at this table.")
        return self.latest_shoe

    @property
    def running_deal(self) -> str:
        """For rules that apply only during a deal."""
        if self.deal_id is None:
            raise ValueError("No deal is running at this table.")
        return self.deal_id


BaccaratTable = TableState[BaccaratRules, Play]


def rules_in_force(table: BaccaratTable) -> BaccaratRules:
    shoe = table.play.shoe_in_use
    return shoe.rules if shoe else table.rules


def countdown(play: Play) -> Countdown | None:
    match play.phase:
        case BaccaratPhase.BETTING if not play.resting:
            # Never restarted after an outage: by then a dealer may have turned the cards.
            return Countdown(play.phase.value, play.shoe.rules.betting_seconds)
        case BaccaratPhase.INTERVAL:
            return Countdown(play.phase.value, play.shoe.rules.pause_seconds)
    return None


def evolve(play: Play, event: Event) -> Play:
    match event:
        case events.ShoeStarted():
            shoe = Shoe(event.shoe, event.rules, event.commitment, event.seeds, event.burn)
            return replace(play, latest_shoe=shoe)
        case events.ShoeEnded():
            return replace(play, latest_shoe=replace(play.shoe, in_use=False))
        case events.BettingOpened():
            return replace(
                play, phase=BaccaratPhase.BETTING, deal_id=event.deal_id, deal_number=event.number
            )
        case events.WagersPlaced():
            return _add_to_totals(play, event.wagers, 1)
        case events.WagerCancelled():
            return _add_to_totals(play, [event.wager], -1)
        case events.BettingClosed():
            return replace(play, phase=BaccaratPhase.DEALING)
        case events.DealSettled():
            counts = play.shoe.rules.rest_after_deals and not event.payouts
            return replace(
                _end_deal(play, wait=play.shoe.rules.pause_seconds > 0),
                latest_shoe=play.shoe.after(event.result),
                last_settled_id=event.deal_id,
                last_result=event.result,
                void_reason=None,
                empty_deals=play.empty_deals + 1 if counts else 0,
            )
        case events.DealVoided():
            # The next shoe needs a secret and a void must not, so even a pause of 0 is waited for.
            return replace(_end_deal(play, wait=True), void_reason=event.reason)
        case events.IntervalEnded():
            return replace(play, phase=BaccaratPhase.IDLE)
        case events.DealCorrected():
            return _correct(play, event)
    raise ValueError(f"Baccarat has no event {event.type_name()!r}.")


def _add_to_totals(play: Play, bets: Iterable[events.Bet], sign: int) -> Play:
    for bet in bets:
        totals = play.totals_in(bet.currency)
        totals = totals | {bet.spot: totals.get(bet.spot, 0) + sign * bet.amount}
        if bet.currency:
            play = replace(play, other_totals=play.other_totals | {bet.currency: totals})
        else:
            play = replace(play, totals=totals)
    return play


def _end_deal(play: Play, wait: bool) -> Play:
    phase = BaccaratPhase.INTERVAL if wait and play.shoe.rules.automatic else BaccaratPhase.IDLE
    return replace(
        play, phase=phase, deal_id=None, totals={}, other_totals={}, last_deal_id=play.deal_id
    )


def _correct(play: Play, event: events.DealCorrected) -> Play:
    if event.deal_id == play.last_settled_id:
        play = replace(play, last_result=event.result)
    if event.result.place.shoe == play.shoe.number:
        play = replace(play, latest_shoe=play.shoe.corrected(event.previous_result, event.result))
    return play
