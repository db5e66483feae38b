"""What each viewer sees of a table and of its events. Cards are public; wagers are private."""

from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.baccarat import events
from games.baccarat.cards.payouts import Payout
from games.baccarat.cards.scoreboards import Scoreboards, scoreboards
from games.baccarat.cards.shoe import Burn, Shoe
from games.baccarat.cards.tableau import Winner
from games.baccarat.events import Bet, Repayment, Shortfall
from games.baccarat.results import Result
from games.baccarat.rules import BaccaratRules, Spot
from games.baccarat.state import BaccaratPhase, BaccaratTable, Play, rules_in_force
from games.core.actors import Actor, Power
from games.core.events import Event
from games.core.game import History
from games.core.table import Status

GLANCE_COLUMNS = 24

Owned = TypeVar("Owned", Bet, Payout, Repayment, Shortfall)


class OwnWager(Struct, frozen=True, omit_defaults=True):
    """It has a `currency` only if that is not the table's own."""

    id: str
    spot: Spot
    amount: int
    currency: str | None = None


class CurrencyView(Struct, frozen=True):
    """The limits in force in one currency, and everyone's stakes in it."""

    stake_step: int
    min_stake: int
    max_stake: int
    max_side_stake: int
    max_exposure: int | None
    totals: dict[Spot, int]


class ShoeView(Struct, frozen=True):
    """Once `cut_card_out`, the next deal to be dealt is the shoe's last."""

    number: int
    in_use: bool
    commitment: str | None
    burn: Burn | None
    deals: int
    cards_left: int
    cut_card_out: bool


class BaccaratView(Struct, frozen=True):
    """`rules` are those in force. `wagers` are the caller's and `totals` are everyone's.

    `void_reason` is set if the last deal to end was void. `last_result` is then an earlier deal's.
    `totals` are in the table's own currency, and `currencies` has each other that it takes.
    """

    phase: BaccaratPhase
    rules: BaccaratRules
    shoe: ShoeView | None
    deal_number: int
    wagers: tuple[OwnWager, ...]
    totals: dict[Spot, int]
    last_result: Result | None
    last_result_deal_id: str | None
    scoreboards: Scoreboards
    void_reason: str | None = None
    currencies: dict[str, CurrencyView] = {}


class RoadCell(Struct, frozen=True, array_like=True):
    """Column, row, winner and the ties that followed."""

    column: int
    row: int
    winner: Winner
    ties: int


class BaccaratGlance(Struct, frozen=True):
    """What a lobby draws. `big_road` has only its last columns."""

    phase: BaccaratPhase
    rules: BaccaratRules
    is_resting: bool
    deals: int | None
    big_road: tuple[RoadCell, ...]


def glance(table: BaccaratTable) -> BaccaratGlance:
    play, shoe = table.play, table.play.latest_shoe
    cells = scoreboards(shoe.beads if shoe else ()).big_road.cells
    first = max((cell.column for cell in cells), default=0) - GLANCE_COLUMNS + 1
    is_betting = play.phase is BaccaratPhase.BETTING and table.status is Status.OPEN
    return BaccaratGlance(
        phase=play.phase,
        rules=rules_in_force(table),
        is_resting=is_betting and table.deadline is None,
        deals=len(shoe.beads) if shoe else None,
        big_road=tuple(
            RoadCell(one.column, one.row, one.winner, one.ties)
            for one in cells
            if one.column >= first
        ),
    )


def view(table: BaccaratTable, viewer: Actor, history: History) -> BaccaratView:
    play, shoe, rules = table.play, table.play.latest_shoe, rules_in_force(table)
    may_hold_wagers = Power.PLAY in viewer.powers and (
        play.other_totals or any(play.totals.values())
    )
    wagers = history.wagers_of(viewer.player) if may_hold_wagers else ()
    return BaccaratView(
        phase=play.phase,
        rules=rules,
        shoe=_shoe_view(shoe) if shoe else None,
        deal_number=play.deal_number,
        wagers=tuple(OwnWager(one.id, Spot(one.spot), one.amount, one.currency) for one in wagers),
        totals={spot: play.totals.get(spot, 0) for spot in rules.spots},
        last_result=play.last_result,
        last_result_deal_id=play.last_settled_id,
        scoreboards=scoreboards(shoe.beads if shoe else ()),
        void_reason=play.void_reason,
        currencies={one: _currency_view(rules, play, one) for one in rules.currencies},
    )


def redact(event: Event, viewer: Actor) -> Event:
    if viewer.oversees:
        return event
    match event:
        case events.WagersPlaced():
            return replace(event, wagers=tuple(_as_seen(bet, viewer) for bet in event.wagers))
        case events.WagerCancelled():
            return replace(event, wager=_as_seen(event.wager, viewer))
        case events.DealSettled():
            return replace(event, payouts=_own(event.payouts, viewer))
        case events.DealVoided():
            return replace(event, refunds=_own(event.refunds, viewer))
        case events.DealCorrected():
            return replace(
                event,
                requested_by=None,
                previous_payouts=_own(event.previous_payouts, viewer),
                payouts=_own(event.payouts, viewer),
                shortfalls=_own(event.shortfalls, viewer),
                repayments=_own(event.repayments, viewer),
            )
    return event


def _currency_view(rules: BaccaratRules, play: Play, currency: str) -> CurrencyView:
    own, totals = rules.in_currency(currency), play.totals_in(currency)
    limits = own.stake_step, own.min_stake, own.max_stake, own.max_side_stake, own.max_exposure
    return CurrencyView(*limits, totals={spot: totals.get(spot, 0) for spot in rules.spots})


def _shoe_view(shoe: Shoe) -> ShoeView:
    return ShoeView(
        number=shoe.number,
        in_use=shoe.in_use,
        commitment=shoe.commitment,
        burn=shoe.burn,
        deals=len(shoe.beads),
        cards_left=shoe.cards_left,
        cut_card_out=shoe.cut_card_out,
    )


def _as_seen(bet: Bet, viewer: Actor) -> Bet:
    return bet if bet.player == viewer.id else replace(bet, wager_id=None, player=None)


def _own(items: tuple[Owned, ...], viewer: Actor) -> tuple[Owned, ...]:
    return tuple(_by_player(_Same(items)).get(viewer.id, ())) if items else ()


class _Same:
    """Equal only for the very same items, which is quicker to tell than comparing them."""

    def __init__(self, items: tuple[Any, ...]) -> None:
        self.items = items

    def __hash__(self) -> int:
        return id(self.items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.items is self.items


@lru_cache(maxsize=8)
def _by_player(same: _Same) -> dict[str | None, list[Any]]:
    """Remembered, since each of a crowd asks for their own part of one settlement."""
    owned: dict[str | None, list[Any]] = {}
    for item in same.items:
        owned.setdefault(item.player, []).append(item)
    return owned
