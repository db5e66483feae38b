"""Judges a table's log again: its wagers, its deals, its corrections and its shuffles."""

import hashlib
from collections import Counter, OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from games.baccarat import events
from games.baccarat.cards.payouts import Payout, pay
from games.baccarat.events import Bet
from games.baccarat.play.corrections import overpaid, underpaid
from games.baccarat.play.entry import complete_hands
from games.baccarat.play.limits import below_minimum, check_slip
from games.baccarat.referee.shoe import ShoeReferee
from games.baccarat.results import Place, Result
from games.baccarat.rules import BaccaratRules
from games.baccarat.state import BaccaratPhase, BaccaratTable, Play
from games.core.cards import Card
from games.core.codec import canonical
from games.core.events import Event
from games.core.money import format_money, refusing_in
from games.core.records import WagerOpened
from games.core.refusals import Refused

# Keeps memory bounded. A correction of an older deal is judged on what its own event states.
REMEMBERED_DEALS = 50_000

_PHASES: dict[type[Event], set[BaccaratPhase]] = {
    events.WagersPlaced: {BaccaratPhase.BETTING},
    events.WagerCancelled: {BaccaratPhase.BETTING},
    events.BettingClosed: {BaccaratPhase.BETTING},
    events.DealSettled: {BaccaratPhase.DEALING},
    events.DealVoided: {BaccaratPhase.BETTING, BaccaratPhase.DEALING},
}


class BaccaratReferee:
    def __init__(self) -> None:
        self._shoes = ShoeReferee()
        self._held: dict[str, list[WagerOpened]] = {}  # the running deal's wagers, by player
        self._settlements = OrderedDict[str, bytes]()  # fingerprints, of dealer-entered deals
        self._has_forgotten = False
        self._currency = ""

    def review(self, before: BaccaratTable, event: Event) -> list[str]:
        self._currency = before.currency
        deal_id = getattr(event, "deal_id", None)
        faults = [f"Deal {deal_id}: {fault}" for fault in self._judge(before.play, event, deal_id)]
        return [*faults, *self._shoes.review(before, event)]

    def _judge(self, play: Play, event: Event, deal_id: str | None) -> Iterator[str]:
        phases = _PHASES.get(type(event))
        if phases and (play.phase not in phases or deal_id != play.deal_id):
            yield f"{event.type_name()} came out of turn, in phase {play.phase}."
            return
        match event:
            case events.BettingOpened():
                yield from _judge_opening(play, event)
            case events.WagersPlaced():
                yield from self._judge_slip(play, event)
            case events.WagerCancelled():
                wager = event.wager.in_deal(event.deal_id)
                if wager in self._held.get(wager.player, ()):
                    self._held[wager.player].remove(wager)
                else:
                    yield f"Wager {wager.id} was cancelled, but no such wager was open."
            case events.DealVoided():
                if Counter(event.refunds) != Counter(map(Bet.of, self._take_wagers())):
                    yield "The void did not return exactly the open wagers."
            case events.DealSettled():
                yield from self._judge_settlement(play, event)
            case events.DealCorrected():
                yield from self._judge_correction(play, event)

    def _judge_slip(self, play: Play, event: events.WagersPlaced) -> Iterator[str]:
        slip = [bet.in_deal(event.deal_id) for bet in event.wagers]
        players = {wager.player for wager in slip}
        if len({wager.currency for wager in slip}) > 1:
            yield "One slip holds wagers in several currencies."
        if len(players) > 1:  # or each one's part could fit under the cap, and the whole pass it
            yield "One slip holds the wagers of several players."
        for player in players:
            held = self._held.setdefault(player, [])
            added = [wager for wager in slip if wager.player == player]
            try:
                with refusing_in(self._currency):
                    check_slip(play, held, added, added[0].currency)
            except Refused as refusal:
                yield f"A slip of player {player} broke the limits. {refusal.detail}"
            held += added

    def _judge_settlement(self, play: Play, event: events.DealSettled) -> Iterator[str]:
        shoe = play.shoe
        for player, held in self._held.items():
            for (currency, spot), total in below_minimum(shoe.rules, held).items():
                played = format_money(total, currency or self._currency)
                yield f"Player {player} played {played} on {spot}, below the minimum."
        wagers = self._take_wagers()
        yield from _judge_deal(
            shoe.rules, event, shoe.next_place, shoe.copies, wagers, self._currency
        )
        if not shoe.rules.automatic:
            self._remember(event.deal_id, _fingerprint(shoe.rules, event.result, event.payouts))

    def _judge_correction(self, play: Play, event: events.DealCorrected) -> Iterator[str]:
        rules, previous = event.rules, event.previous_result
        standing = self._settlements.get(event.deal_id)
        if rules.automatic or (standing is None and not self._has_forgotten):
            yield "It was corrected, but it is not a settled dealer-entered deal."
            return
        if standing and standing != _fingerprint(rules, previous, event.previous_payouts):
            yield "The correction reverses something other than the settlement that stood."
        wagers = [payout.wager for payout in event.previous_payouts]
        yield from _judge_payouts(rules, previous, event.previous_payouts, wagers, self._currency)
        counted = play.shoe.number == previous.place.shoe
        seen = play.shoe.copies_without(previous.cards) if counted else Counter()
        yield from _judge_deal(rules, event, previous.place, seen, wagers, self._currency)
        owed = overpaid(event.previous_payouts, event.payouts)
        for shortfall in event.shortfalls:
            if not 0 < shortfall.amount <= owed.pop((shortfall.player, shortfall.currency), 0):
                debt = format_money(shortfall.amount, shortfall.currency or self._currency)
                yield f"Player {shortfall.player} was not overpaid the {debt} now owed."
        gains = underpaid(event.previous_payouts, event.payouts)
        for repayment in event.repayments:
            if not 0 < repayment.amount <= gains.pop((repayment.player, repayment.currency), 0):
                repaid = format_money(repayment.amount, repayment.currency or self._currency)
                yield f"Player {repayment.player} did not gain the {repaid} repaid."
        self._remember(event.deal_id, _fingerprint(rules, event.result, event.payouts))

    def _take_wagers(self) -> list[WagerOpened]:
        held, self._held = self._held, {}
        return [wager for wagers in held.values() for wager in wagers]

    def _remember(self, deal_id: str, fingerprint: bytes) -> None:
        self._settlements[deal_id] = fingerprint
        if len(self._settlements) > REMEMBERED_DEALS:
            self._settlements.popitem(last=False)
            self._has_forgotten = True


def _judge_opening(play: Play, event: events.BettingOpened) -> Iterator[str]:
    shoe = play.shoe_in_use
    if play.deal_id:
        yield f"It began while deal {play.deal_id} was running."
    if shoe is None or (event.shoe, event.rules) != (shoe.number, shoe.rules):
        yield "It does not have the settings of a shoe in use."


def _judge_deal(
    rules: BaccaratRules,
    event: events.DealSettled | events.DealCorrected,
    place: Place,
    seen: Mapping[Card, int],
    wagers: Sequence[WagerOpened],
    currency: str,
) -> Iterator[str]:
    cards = event.result.cards
    try:
        result = Result.of(complete_hands(rules, cards, seen), place)
    except Refused as refusal:
        yield f"The cards {' '.join(cards)} are not a deal. {refusal.detail}"
        return
    if result != event.result:
        yield (
            f"The recorded result does not follow from {' '.join(cards)}, which make Player "
            f"{result.player.total}, Banker {result.banker.total}, in deal {place.number} "
            f"of shoe {place.shoe}."
        )
    yield from _judge_payouts(rules, result, event.payouts, wagers, currency)


def _judge_payouts(
    rules: BaccaratRules,
    result: Result,
    payouts: Sequence[Payout],
    wagers: Sequence[WagerOpened],
    currency: str,
) -> Iterator[str]:
    due = {wager.id: pay(rules, result, wager) for wager in wagers}
    for payout in payouts:
        right = due.pop(payout.wager_id, None)
        if right is None:
            yield f"Wager {payout.wager_id} was settled, but it was not open."
        elif payout != right:
            found, given = _told(payout, currency), _told(right, currency)
            yield f"Wager {payout.wager_id} reads {found}; the rules give {given}."
    for wager_id in due:
        yield f"Wager {wager_id} was never settled."


def _told(payout: Payout, currency: str) -> str:
    money = partial(format_money, currency=payout.currency or currency)
    return (
        f"{money(payout.amount)} on {payout.spot} by {payout.player}, {payout.status}, "
        f"win {money(payout.win)}, commission {money(payout.commission)}, "
        f"paid {money(payout.paid)}"
    )


def _fingerprint(rules: BaccaratRules, result: Result, payouts: Sequence[Payout]) -> bytes:
    return hashlib.sha256(canonical((rules, result, payouts))).digest()
