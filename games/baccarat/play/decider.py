"""The events that a permitted command causes, and those that follow by themselves."""

from collections.abc import Iterator, Sequence

from games.baccarat import commands, events
from games.baccarat.cards.payouts import pay_all
from games.baccarat.cards.shoe import Burn, Shoe, shuffled_shoe
from games.baccarat.cards.tableau import Hands, lay_out
from games.baccarat.events import Bet, ShoeEnding
from games.baccarat.play.corrections import correct_deal
from games.baccarat.play.entry import complete_hands
from games.baccarat.play.limits import below_minimum, check_slip
from games.baccarat.results import Result
from games.baccarat.state import BaccaratPhase, BaccaratTable, Play
from games.core.commands import Command, Expire, Void
from games.core.events import Event, ShuffleRetired
from games.core.game import Context
from games.core.lifecycle import take_shuffles
from games.core.refusals import Refused, quoted
from games.core.table import Status


def decide(table: BaccaratTable, command: Command, context: Context) -> Iterator[Event]:
    play = table.play
    match command:
        case commands.PlaceWagers():
            yield _place_wagers(table, command, context)
        case commands.CancelWager():
            yield from _cancel(play, [command.wager_id], "wager_id", context)
        case commands.CancelWagers():
            _need_deal(play, command.deal_id)
            yield from _cancel(play, command.wager_ids, "wager_ids", context)
        case commands.OpenBetting():
            yield _open_betting(play, context)
        case commands.CloseBetting() | Expire() if play.phase is BaccaratPhase.BETTING:
            yield events.BettingClosed(play.running_deal)
        case Expire() if play.phase is BaccaratPhase.INTERVAL:
            yield events.IntervalEnded()
        case commands.EnterCards():
            yield _enter_cards(play, command, context)
        case commands.NewShoe():
            yield from _end_shoe(play.shoe, ShoeEnding.DEALER, context)
        case commands.CorrectDeal():
            yield correct_deal(table, command, context.history)
        case Void():
            yield from _void(play, command.reason, context)


def proceed(table: BaccaratTable, context: Context) -> Iterator[Event]:
    play, shoe = table.play, table.play.shoe_in_use
    if play.deal_id:
        if play.phase is BaccaratPhase.DEALING and play.shoe.commitment:
            secret = context.vault.secret(play.shoe.commitment)
            yield _settle(play, _deal_from(play.shoe, secret), context)
        elif play.resting and table.status is Status.CLOSING:
            yield events.BettingClosed(play.deal_id)
    elif shoe and shoe.spent:
        yield from _end_shoe(shoe, ShoeEnding.CUT_CARD, context)
    elif table.status is Status.CLOSING:
        if shoe:
            yield from _end_shoe(shoe, ShoeEnding.CLOSE, context)
        if play.phase is BaccaratPhase.INTERVAL:
            yield events.IntervalEnded()
    elif play.phase is BaccaratPhase.IDLE:
        if shoe is None:
            yield from _start_shoe(table, context)
        elif shoe.rules.automatic:
            yield _open_betting(play, context)


def _start_shoe(table: BaccaratTable, context: Context) -> Iterator[Event]:
    rules, previous = table.rules, table.play.latest_shoe
    number = previous.number + 1 if previous else 1
    if not rules.automatic:
        yield events.ShoeStarted(number, rules)
        return
    taken = take_shuffles(table)
    (commitment,) = taken.commitments
    order = shuffled_shoe(context.vault.secret(commitment), taken.seeds, rules.decks)
    yield taken
    yield events.ShoeStarted(number, rules, commitment, taken.seeds, Burn.of(order))


def _end_shoe(shoe: Shoe, cause: ShoeEnding, context: Context) -> Iterator[Event]:
    yield events.ShoeEnded(shoe.number, cause)
    if shoe.commitment:
        yield ShuffleRetired(shoe.commitment, context.vault.secret_if_readable(shoe.commitment))


def _open_betting(play: Play, context: Context) -> Event:
    deal_id = context.vault.new_id()
    return events.BettingOpened(deal_id, play.deal_number + 1, play.shoe.number, play.shoe.rules)


def _need_deal(play: Play, deal_id: str) -> None:
    if deal_id != play.deal_id:
        raise Refused(
            "betting_closed",
            f"Deal {quoted(deal_id)} is not taking wagers. Deal {play.deal_id} is.",
            "deal_id",
        )


def _place_wagers(table: BaccaratTable, slip: commands.PlaceWagers, context: Context) -> Event:
    _need_deal(table.play, slip.deal_id)
    player, new_id = context.actor.player, context.vault.new_id
    currency = None if slip.currency == table.currency else slip.currency
    check_slip(table.play, context.history.wagers_of(player), slip.wagers, currency)
    bets = (Bet(new_id(), player, stake.spot, stake.amount, currency) for stake in slip.wagers)
    return events.WagersPlaced(slip.deal_id, tuple(bets))


def _cancel(play: Play, ids: Sequence[str] | None, attr: str, context: Context) -> Iterator[Event]:
    held = {wager.id: wager for wager in context.history.wagers_of(context.actor.player)}
    cancelled = []
    for wager_id in dict.fromkeys(ids or held):
        if wager_id not in held:
            detail = f"You have no wager {quoted(wager_id)} in this deal."
            raise Refused("unknown_wager", detail, attr)
        cancelled.append(held.pop(wager_id))
    touched = {(one.currency, one.spot) for one in cancelled}
    too_small = touched & below_minimum(play.shoe.rules, held.values()).keys()
    stranded = (one for one in held.values() if (one.currency, one.spot) in too_small)
    for wager in (*cancelled, *stranded):
        yield events.WagerCancelled(play.running_deal, Bet.of(wager))


def _deal_from(shoe: Shoe, secret: str) -> Hands:
    order = shuffled_shoe(secret, shoe.seeds, shoe.rules.decks)
    return lay_out(shoe.rules.tableau, order[shoe.drawn :])


def _enter_cards(play: Play, command: commands.EnterCards, context: Context) -> Event:
    if command.deal_id != play.deal_id:
        raise Refused(
            "wrong_deal",
            f"Deal {quoted(command.deal_id)} is not waiting for cards. Deal {play.deal_id} is.",
            "deal_id",
        )
    hands = complete_hands(play.shoe.rules, command.parsed_cards(), play.shoe.copies)
    return _settle(play, hands, context)


def _settle(play: Play, hands: Hands, context: Context) -> Event:
    rules, result = play.shoe.rules, Result.of(hands, play.shoe.next_place)
    payouts = pay_all(rules, result, context.history.all_wagers())
    return events.DealSettled(play.running_deal, result, payouts)


def _void(play: Play, reason: str, context: Context) -> Iterator[Event]:
    refunds = tuple(map(Bet.of, context.history.all_wagers()))
    yield events.DealVoided(play.running_deal, reason, refunds)
    if play.shoe.rules.automatic:
        yield from _end_shoe(play.shoe, ShoeEnding.VOID, context)
