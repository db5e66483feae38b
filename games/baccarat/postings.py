"""The money that each event moves."""

from collections.abc import Iterator

from games.baccarat import events
from games.baccarat.cards.payouts import Payout
from games.core.books import Books, EntryKind, TransactionKind, closing_key
from games.core.events import Event
from games.core.records import WagerOpened, WagerStatus
from ledger.postings import Leg, Posting, transfer


def postings(event: Event, books: Books) -> Iterator[Posting]:
    match event:
        case events.WagersPlaced():
            for bet in event.wagers:
                wager = bet.in_deal(event.deal_id)
                yield books.of(wager.currency).stake(wager.id, wager.player, wager.amount)
        case events.WagerCancelled():
            yield _refund(event.wager.in_deal(event.deal_id), TransactionKind.CANCELLATION, books)
        case events.DealVoided():
            for bet in event.refunds:
                yield _refund(bet.in_deal(event.deal_id), TransactionKind.VOID, books)
        case events.DealSettled():
            for payout in event.payouts:
                key, legs = closing_key(payout.wager_id), _settlement(payout, books)
                yield Posting(key, TransactionKind.SETTLEMENT, legs, payout.wager_id)
        case events.DealCorrected():
            yield from _correction(event, books)


def _refund(wager: WagerOpened, kind: TransactionKind, books: Books) -> Posting:
    return books.of(wager.currency).refund(wager.id, wager.player, wager.amount, kind)


def _settlement(payout: Payout, books: Books) -> tuple[Leg, ...]:
    books = books.of(payout.currency)
    if payout.status is WagerStatus.LOST:
        return transfer(books.stakes, books.house, payout.amount, EntryKind.STAKE_LOST)
    wallet = books.wallet(payout.player)
    return (
        *transfer(books.stakes, wallet, payout.amount, EntryKind.STAKE_RETURNED),
        *transfer(books.house, wallet, payout.win, EntryKind.WIN),
        *transfer(wallet, books.commission, payout.commission, EntryKind.COMMISSION),
    )


def _correction(event: events.DealCorrected, books: Books) -> Iterator[Posting]:
    """Money reaches each account before any leaves it, so that no balance dips below zero."""
    kind, number = TransactionKind.CORRECTION, event.correction
    for shortfall in event.shortfalls:
        yield _to_debt(event, shortfall, EntryKind.SHORTFALL, books)

    changes = zip(event.previous_payouts, event.payouts, strict=True)
    for previous, payout in sorted(changes, key=lambda change: change[1].paid < change[0].paid):
        reversal = [Leg(leg.account, -leg.amount, leg.kind) for leg in _settlement(previous, books)]
        legs = (*reversal, *_settlement(payout, books))
        credits_first = tuple(sorted(legs, key=lambda leg: leg.amount < 0))
        yield Posting(f"correct:{number}:{payout.wager_id}", kind, credits_first, payout.wager_id)

    for repayment in event.repayments:
        yield _to_debt(event, repayment, EntryKind.REPAYMENT, books)


def _to_debt(
    event: events.DealCorrected,
    change: events.Shortfall | events.Repayment,
    entry: EntryKind,
    books: Books,
) -> Posting:
    books, player = books.of(change.currency), change.player
    debt, wallet = books.receivable(player), books.wallet(player)
    source, target = (debt, wallet) if entry is EntryKind.SHORTFALL else (wallet, debt)
    parts = (entry, str(event.correction), event.deal_id, player, change.currency)
    legs = transfer(source, target, change.amount, entry)
    return Posting(":".join(filter(None, parts)), TransactionKind.CORRECTION, legs, event.deal_id)
