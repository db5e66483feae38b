"""The money and the chips that each event moves."""

from collections.abc import Iterable, Iterator
from itertools import chain

from games.core.books import Books, EntryKind, TransactionKind, chip_bank, chip_stack
from games.core.events import Event
from games.rummy import events
from games.rummy.results import Standing
from ledger.postings import Leg, Posting, transfer


def postings(event: Event, books: Books) -> Iterator[Posting]:
    match event:
        case events.SeatTaken(by_ticket=True):
            yield books.stake_ticket(event.wager_id, event.player, event.fee)
        case events.SeatTaken():
            yield books.stake(event.wager_id, event.player, event.fee)
        case events.FeeRefunded():
            kind = TransactionKind.CANCELLATION if event.cause.cancels else TransactionKind.VOID
            yield books.refund(event.wager_id, event.player, event.fee, kind)
        case events.MatchStarted():
            yield _issue_chips(event)
        case events.DealScored(tiebreaker=False):
            yield _move_chips(event)
        case events.MatchFinished():
            yield _pay_prize(event, books)
            yield _retire_chips(event.match_id, event.standings)
        case events.MatchVoided():
            yield _retire_chips(event.match_id, event.stacks)


def _pay_prize(event: events.MatchFinished, books: Books) -> Posting:
    """Keyed by the match and not by its winner, so that the ledger pays a match only once."""
    prize = transfer(books.stakes, books.wallet(event.winner), event.prize, EntryKind.PRIZE)
    rake = transfer(books.stakes, books.rake, event.rake, EntryKind.RAKE)
    key = f"prize:{event.match_id}"
    return Posting(key, TransactionKind.SETTLEMENT, prize + rake, event.wager_id)


def _issue_chips(event: events.MatchStarted) -> Posting:
    bank = chip_bank(event.match_id)
    moves = (
        transfer(bank, chip_stack(event.match_id, s.player), s.chips, EntryKind.CHIPS_ISSUED)
        for s in event.stacks
    )
    return _chip_posting(EntryKind.CHIPS_ISSUED, event.match_id, moves)


def _move_chips(event: events.DealScored) -> Posting:
    winner = chip_stack(event.match_id, event.winner)
    moves = (
        transfer(chip_stack(event.match_id, s.player), winner, s.points, EntryKind.CHIPS_WON)
        for s in event.scores
    )
    return _chip_posting(EntryKind.CHIPS_WON, event.deal_id, moves)


def _retire_chips(match_id: str, stacks: Iterable[events.Stack | Standing]) -> Posting:
    bank = chip_bank(match_id)
    moves = (
        transfer(chip_stack(match_id, s.player), bank, s.chips, EntryKind.CHIPS_RETIRED)
        for s in stacks
    )
    return _chip_posting(EntryKind.CHIPS_RETIRED, match_id, moves)


def _chip_posting(kind: EntryKind, subject: str, moves: Iterable[tuple[Leg, ...]]) -> Posting:
    return Posting(f"{kind}:{subject}", TransactionKind.CHIPS, tuple(chain(*moves)), subject)
