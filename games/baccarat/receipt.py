"""What a receipt proves of a deal of Baccarat."""

from collections.abc import Iterable

from games.baccarat import events
from games.baccarat.cards.payouts import Payout, pay
from games.baccarat.cards.shoe import Burn, shuffled_shoe
from games.baccarat.cards.tableau import Winner, lay_out
from games.baccarat.events import Bet
from games.baccarat.results import Result
from games.baccarat.rules import BaccaratRules
from games.core.events import Event
from games.core.receipt import Incomplete, Reading, Shuffled


def judge(reading: Reading) -> None:
    deal = reading.deal_id
    opened = reading.one(events.BettingOpened, deal_id=deal)
    settled, voided = (
        reading.all(events.DealSettled, deal_id=deal),
        reading.all(events.DealVoided, deal_id=deal),
    )
    if len(settled) + len(voided) != 1:
        raise Incomplete("It needs one event that ends the deal.")
    shuffle = _shuffle(reading, opened)
    stakes = _stakes(reading, opened, (settled or voided)[0])
    if voided:
        back = reading.monies((bet.currency, bet.amount) for bet in stakes)
        reading.claim(
            set(voided[0].refunds) == stakes, f"The deal was void, and your {back} was returned."
        )
        reading.unproved.append("That the house had good reason to void the deal.")
    else:
        _outcome(reading, opened, settled[0], stakes, shuffle)


def _shuffle(reading: Reading, opened: events.BettingOpened) -> Shuffled | None:
    if not opened.rules.automatic:
        reading.unproved.append(
            "That these were the cards on the table: a dealer entered them from a physical shoe."
        )
        reading.unproved.append("That the deal has not been corrected since this receipt was made.")
        return None
    shoe = reading.one(events.ShoeStarted, shoe=opened.shoe)
    alike = (shoe.rules.decks, shoe.rules.tableau) == (opened.rules.decks, opened.rules.tableau)
    if not reading.in_order(shoe, opened) or not alike:
        raise Incomplete("The deal does not follow the start of its shoe, under the same settings.")
    commitment = shoe.commitment or ""
    return reading.shuffle(commitment, began=shoe, among=[commitment], seeds=shoe.seeds)


def _stakes(reading: Reading, opened: Event, ended: Event) -> set[Bet]:
    placed = reading.all(events.WagersPlaced, deal_id=reading.deal_id)
    cancelled = reading.all(events.WagerCancelled, deal_id=reading.deal_id)
    bets = [bet for event in placed for bet in event.wagers]
    standing = [bet for bet in bets if bet not in {event.wager for event in cancelled}]
    words = ", ".join(
        f"{reading.monies((bet.currency, bet.amount) for bet in standing if bet.spot is spot)} "
        f"on {spot.replace('_', ' ')}"
        for spot in dict.fromkeys(bet.spot for bet in standing)
    )
    reading.claim(
        {bet.player for bet in bets} == {reading.player}
        and all(reading.in_order(opened, event, ended) for event in (*placed, *cancelled)),
        f"Before the deal ended, you staked {words or 'nothing that you did not take back'}.",
    )
    return set(standing)


def _outcome(
    reading: Reading,
    opened: events.BettingOpened,
    settled: events.DealSettled,
    stakes: set[Bet],
    shuffle: Shuffled | None,
) -> None:
    corrections = reading.all(events.DealCorrected, {"requested_by": None}, deal_id=opened.deal_id)
    last: events.DealSettled | events.DealCorrected = settled
    for correction in corrections:
        reading.claim(
            (correction.previous_result, correction.previous_payouts) == (last.result, last.payouts)
            and reading.in_order(last, correction),
            f"A correction replaced the cards {' '.join(last.result.cards)}, "
            f"and took back the {_paid(reading, last.payouts)} they paid.",
        )
        last = correction
    result, rules = last.result, opened.rules
    if shuffle:
        number = _number_in_shoe(reading, opened)
        reading.claim(
            _dealt_again(rules, number, shuffle) == (result.place.position, result.cards),
            f"The cards are those that the shuffle gives to deal {number} of the shoe.",
        )
    hands = lay_out(rules.tableau, result.cards)
    reading.claim(not hands.draws_next and Result.of(hands, result.place) == result, _told(result))
    due = {pay(rules, result, bet.in_deal(opened.deal_id)) for bet in stakes}
    paid = _paid(reading, last.payouts)
    reading.claim(
        set(last.payouts) == due and len(last.payouts) == len(due),
        f"You were paid {paid} in all, as the table's rules require.",
    )
    for correction in corrections:
        for owed in correction.shortfalls:
            money = reading.money(owed.amount, owed.currency)
            reading.proved.append(f"A correction left you owing {money}.")
        for repaid in correction.repayments:
            money = reading.money(repaid.amount, repaid.currency)
            reading.proved.append(f"A correction put {money} to your debt.")


def _paid(reading: Reading, payouts: Iterable[Payout]) -> str:
    return reading.monies((one.currency, one.paid) for one in payouts)


def _number_in_shoe(reading: Reading, opened: events.BettingOpened) -> int:
    """Counted from events that came before any wager, so the house cannot choose it after."""
    if opened.shoe == 1:
        return opened.number
    shoe = reading.one(events.ShoeStarted, shoe=opened.shoe)
    first = reading.all(events.BettingOpened, shoe=opened.shoe)[0]
    # Only the next shoe's commitment lies between the two, which leaves no room for a deal.
    if reading.version_of(first) - reading.version_of(shoe) > 2 or first.number > opened.number:
        raise Incomplete("It needs the betting_opened of the shoe's first deal.")
    return opened.number - first.number + 1


def _dealt_again(
    rules: BaccaratRules, number: int, shuffle: Shuffled
) -> tuple[int, tuple[str, ...]]:
    """The rules leave no choice, so the shuffle fixes where each deal of a shoe begins."""
    order = shuffled_shoe(*shuffle, rules.decks)
    position = Burn.of(order).size
    for _ in range(min(number - 1, len(order))):
        position += len(lay_out(rules.tableau, order[position:]).cards)
    return position, lay_out(rules.tableau, order[position:]).cards


def _told(result: Result) -> str:
    player, banker = (f"{' '.join(h.cards)} ({h.total})" for h in (result.player, result.banker))
    outcome = "a tie" if result.winner is Winner.TIE else f"a win for {result.winner.title()}"
    return f"Player had {player} and Banker had {banker}, which by the rules is {outcome}."
