"""Settling a dealer-entered deal again, with the cards that really came out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from games.baccarat.cards.payouts import Payout, pay_all
from games.baccarat.commands import CorrectDeal
from games.baccarat.events import BettingOpened, DealCorrected, DealSettled, Repayment, Shortfall
from games.baccarat.play.entry import complete_hands
from games.baccarat.results import Result
from games.baccarat.state import BaccaratTable
from games.core import standing
from games.core.game import History
from games.core.refusals import Missing, Refused, quoted

Purse = tuple[str, str | None]  # a player and a currency


def correct_deal(table: BaccaratTable, command: CorrectDeal, history: History) -> DealCorrected:
    opened, settled = _standing_settlement(command.deal_id, history)
    cards, previous, shoe = command.parsed_cards(), settled.result, table.play.shoe
    if cards == previous.cards:
        raise Refused("same_cards", "The deal is already settled with these cards.", "cards")
    # Only the latest shoe's cards are still counted.
    seen = shoe.copies_without(previous.cards) if shoe.number == opened.shoe else Counter()
    result = Result.of(complete_hands(opened.rules, cards, seen), previous.place)
    payouts = pay_all(opened.rules, result, (payout.wager for payout in settled.payouts))
    shortfalls = tuple(_shortfalls(settled.payouts, payouts, history))
    return DealCorrected(
        deal_id=opened.deal_id,
        correction=settled.correction + 1 if isinstance(settled, DealCorrected) else 1,
        reason=command.reason,
        requested_by=command.requested_by,
        rules=opened.rules,
        previous_result=previous,
        previous_payouts=settled.payouts,
        result=result,
        payouts=payouts,
        shortfalls=shortfalls,
        repayments=tuple(_repayments(settled.payouts, payouts, history)),
    )


def overpaid(previous: Iterable[Payout], corrected: Iterable[Payout]) -> Counter[Purse]:
    """What each player must give back, net of the new settlement."""
    excess = Counter[Purse]()
    for payout in previous:
        excess[payout.player, payout.currency] += payout.paid
    for payout in corrected:
        excess[payout.player, payout.currency] -= payout.paid
    return +excess


def underpaid(previous: Iterable[Payout], corrected: Iterable[Payout]) -> Counter[Purse]:
    """What each player gains, net of the old settlement."""
    return overpaid(corrected, previous)


def _standing_settlement(
    deal_id: str, history: History
) -> tuple[BettingOpened, DealSettled | DealCorrected]:
    match history.deal_events(deal_id, (BettingOpened, DealSettled, DealCorrected)):
        case [BettingOpened() as opened, *_] if opened.rules.automatic:
            raise Refused(
                "automatic_deal", "The system dealt this deal, so no card was entered.", "deal_id"
            )
        case [BettingOpened() as opened, *_, DealSettled() | DealCorrected() as settled]:
            return opened, settled
        case [BettingOpened()]:
            raise Refused(
                "deal_not_settled",
                "This deal is running or void. Only a settled deal can be corrected.",
                "deal_id",
            )
    raise Missing("unknown_deal", f"This table has no deal {quoted(deal_id)}.", "deal_id")


def _shortfalls(
    previous: Sequence[Payout], corrected: Sequence[Payout], history: History
) -> Iterator[Shortfall]:
    excess = overpaid(previous, corrected)
    for currency in _currencies(previous):
        # Reading locks. Taking some wallets now and the rest when posting could deadlock.
        players = {payout.player for payout in previous if payout.currency == currency}
        unpaid = _in(currency, excess) - Counter(history.balances(players, currency))
        yield from (Shortfall(player, amount, currency) for player, amount in unpaid.items())


def _repayments(
    previous: Sequence[Payout], corrected: Sequence[Payout], history: History
) -> Iterator[Repayment]:
    for currency in _currencies(previous):
        gains = _in(currency, underpaid(previous, corrected))
        repaid = gains & Counter(standing.debts(history, gains.keys(), currency))
        yield from (Repayment(player, amount, currency) for player, amount in repaid.items())


def _currencies(payouts: Iterable[Payout]) -> list[str | None]:
    return sorted({payout.currency for payout in payouts}, key=lambda currency: currency or "")


def _in(currency: str | None, amounts: Counter[Purse]) -> Counter[str]:
    return Counter({player: one for (player, own), one in amounts.items() if own == currency})
