"""A Baccarat deal in words: each card, why it was drawn, and how each wager was paid."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from games.baccarat import events
from games.baccarat.cards.outcomes import Outcome
from games.baccarat.cards.pay_table import PayLine, line_for, lines_of
from games.baccarat.cards.payouts import Payout
from games.baccarat.cards.shoe import shuffled_shoe
from games.baccarat.cards.tableau import BaccaratHand, Winner, value
from games.baccarat.results import Result
from games.baccarat.rules import BaccaratRules
from games.core.events import Event
from games.core.money import sums
from games.core.records import WagerStatus
from games.core.story import (
    Correction,
    Group,
    Happening,
    Reckoning,
    Row,
    Source,
    Step,
    Story,
    Version,
    percent,
    spoken,
)

TOLD: tuple[type[Event], ...] = (
    events.BettingOpened,
    events.BettingClosed,
    events.DealSettled,
    events.DealVoided,
    events.DealCorrected,
)


def tell(source: Source) -> Story:
    opened = _opening(source)
    outcome, standing = "Bets are being taken.", None
    steps: list[Step] = []
    corrections = []
    for happening in source.happenings:
        match event := happening.event:
            case events.BettingOpened():
                steps.append(Step(happening, f"Betting opens in shoe {event.shoe}."))
            case events.BettingClosed():
                outcome = "Betting has closed, and the cards are awaited."
                steps.append(Step(happening, "Betting closes."))
            case events.DealVoided():
                outcome = f"The deal was voided, and every stake returned. Reason: {event.reason}"
                steps.append(Step(happening, outcome))
            case events.DealSettled():
                standing, outcome = event.result, _outcome(event.result)
                steps += _dealing(happening, event.result, opened.rules)
            case events.DealCorrected():
                standing, outcome = event.result, _outcome(event.result)
                text = f"Correction {event.correction} replaces the cards. Reason: {event.reason}"
                steps.append(Step(happening, text))
                steps += _dealing(happening, event.result, opened.rules)
                corrections.append(_correction(happening, event, source.currency))
    totals = [_total(*side) for side in _sides(standing)] if standing else []
    return Story(outcome, steps, totals, corrections, _payouts(source, opened.rules))


def follows_from(source: Source, secret: str, seeds: Sequence[str]) -> bool:
    order = shuffled_shoe(secret, seeds, _opening(source).rules.decks)
    told = (happening.event for happening in source.happenings)
    results = (event.result for event in told if isinstance(event, events.DealSettled))
    return all(tuple(order[r.place.position :][: len(r.cards)]) == r.cards for r in results)


def _opening(source: Source) -> events.BettingOpened:
    return next(h.event for h in source.happenings if isinstance(h.event, events.BettingOpened))


def _sides(result: Result) -> tuple[tuple[str, BaccaratHand], ...]:
    return ("Player", result.player), ("Banker", result.banker)


def _outcome(result: Result) -> str:
    low, high = sorted((result.player.total, result.banker.total))
    if result.winner is Winner.TIE:
        return f"A tie, {high} to {low}."
    natural = ", with a natural" if result.natural else ""
    return f"{result.winner.capitalize()} wins, {high} to {low}{natural}."


def _dealing(happening: Happening, result: Result, rules: BaccaratRules) -> Iterator[Step]:
    player, banker = (BaccaratHand.of(hand.cards[:2]) for _, hand in _sides(result))
    source = "dealt from the shoe" if rules.automatic else "entered by hand"
    yield Step(
        happening,
        f"Four cards are {source}: the first and third to Player, who has {player.total}, "
        f"and the second and fourth to Banker, who has {banker.total}.",
        (_row("Player", player), _row("Banker", banker)),
    )
    if result.natural:
        yield Step(happening, "A hand has 8 or 9 on two cards, a natural, so nobody draws.")
    else:
        yield _turn(happening, "Player", result.player, "Player draws on 0 to 5")
        yield _turn(happening, "Banker", result.banker, _bankers_rule(result, rules))
    yield Step(happening, _outcome(result))


def _bankers_rule(result: Result, rules: BaccaratRules) -> str:
    if len(result.player.cards) == 2:
        return "When Player has stood, Banker draws on 0 to 5"
    third = value(result.player.cards[2])
    return f"Player's third card is worth {third}, and the {rules.tableau} tableau decides"


def _turn(happening: Happening, side: str, hand: BaccaratHand, rule: str) -> Step:
    if len(hand.cards) == 2:
        return Step(happening, f"{side} stands on {hand.total}. {rule}.")
    before = BaccaratHand.of(hand.cards[:2]).total
    text = f"{side} has {before} and draws {spoken(hand.cards[2])}, making {hand.total}. {rule}."
    return Step(happening, text, (_row(side, hand),))


def _row(side: str, hand: BaccaratHand) -> Row:
    note = f"Total {hand.total}" + (", a pair" if hand.pair else "")
    return Row(side, side, (Group(hand.cards),), note)


def _total(side: str, hand: BaccaratHand) -> Reckoning:
    values = [value(card) for card in hand.cards]
    addition = f"{' + '.join(map(str, values))} = {sum(values)}"
    dropped = f", and without its tens digit, {hand.total}" if sum(values) >= 10 else ""
    working = (f"{addition}{dropped}.", _pair(side, hand))
    return Reckoning(side, f"Total {hand.total}", working, (Group(hand.cards),))


def _pair(side: str, hand: BaccaratHand) -> str:
    first, second = map(spoken, hand.cards[:2])
    return f"{side}'s first two cards, {first} and {second}, are {'a' if hand.pair else 'no'} pair."


def _correction(happening: Happening, event: events.DealCorrected, currency: str) -> Correction:
    def version(result: Result, payouts: Sequence[Payout]) -> Version:
        rows = tuple(_row(*side) for side in _sides(result))
        return Version(
            _outcome(result),
            rows,
            sums((one.currency or currency, one.paid) for one in payouts) or {currency: 0},
        )

    return Correction(
        happening,
        event.correction,
        event.reason,
        event.requested_by,
        before=version(event.previous_result, event.previous_payouts),
        after=version(event.result, event.payouts),
        owed=sums((one.currency or currency, one.amount) for one in event.shortfalls),
    )


def _payouts(source: Source, rules: BaccaratRules) -> dict[str, list[str]]:
    workings = defaultdict[str, list[str]](list)
    for happening in source.happenings:
        event = happening.event
        if isinstance(event, events.DealSettled | events.DealCorrected):
            for place, payout in enumerate(event.payouts):
                if payout.wager_id not in source.wagers:
                    continue
                working = workings[payout.wager_id]
                if isinstance(event, events.DealCorrected):
                    working += _taken_back(source, event, event.previous_payouts[place])
                working += _payout(source, rules, event.result, payout)
    return dict(workings)


def _taken_back(source: Source, event: events.DealCorrected, previous: Payout) -> Iterator[str]:
    money, purse = (
        partial(source.money, currency=previous.currency),
        (previous.player, previous.currency),
    )
    taken = f"took back {money(previous.paid)} and " if previous.paid else ""
    yield f"Correction {event.correction} {taken}settled the wager again."
    for shortfall in event.shortfalls:
        if (shortfall.player, shortfall.currency) == purse:
            owed = money(shortfall.amount)
            yield f"Over all the player's wagers the wallet fell {owed} short, which became a debt."
    for repayment in event.repayments:
        if (repayment.player, repayment.currency) == purse:
            repaid = money(repayment.amount)
            yield f"Of what the player gained over all their wagers, {repaid} repaid a debt."


def _cause(lines: Sequence[PayLine], result: Result) -> str:
    """A sentence for each fact that the spot's lines ask about."""
    outcome = Outcome.of(result)
    player, banker = (_pair(*side) for side in _sides(result))
    suited = "One of them is" if outcome.perfect_pair else "Neither is"
    sentences = {
        "winner": [_outcome(result)],
        "margin": [f"The margin is {outcome.margin}."]
        * bool(outcome.margin and not result.natural),
        "banker_total": [_outcome(result)],
        "natural": [] if result.natural else ["Neither hand has a natural."],
        "player_pair": [player],
        "banker_pair": [banker],
        "either_pair": [player, banker],
        "perfect_pair": [player, banker, f"{suited} a pair of one suit."],
    }
    told = (sentence for line in lines for fact in line.when for sentence in sentences[fact])
    return " ".join(dict.fromkeys(told))


def _payout(source: Source, rules: BaccaratRules, result: Result, payout: Payout) -> Iterator[str]:
    amounts = payout.amount, payout.win, payout.commission, payout.paid
    stake, win, commission, paid = (source.money(one, payout.currency) for one in amounts)
    lines = lines_of(rules, payout.spot)
    cause, line = _cause(lines, result), line_for(lines, Outcome.of(result))
    if payout.status is WagerStatus.LOST:
        yield f"{cause} The stake of {stake} is lost."
    elif payout.status is WagerStatus.PUSHED:
        yield f"{cause} The stake of {stake} is returned."
    elif line is None:
        yield f"{cause} It was paid {paid}, which the pay table does not give."
    else:
        odds = line.odds(rules)
        price = f"{odds.numerator} to {odds.denominator}"
        yield f"{cause} At {price}, the win is {stake} \N{MULTIPLICATION SIGN} {odds} = {win}."
        if payout.commission:
            yield f"Commission is {percent(rules.commission_bp)} of {win} = {commission}."
        less = f" \N{MINUS SIGN} {commission}" if payout.commission else ""
        yield f"Paid: {stake} + {win}{less} = {paid}."
