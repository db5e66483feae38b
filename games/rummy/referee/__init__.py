"""Judges a rummy table's log again. Its sentences name no card, since a deal may still be live."""

from collections.abc import Iterable, Iterator, Sequence

from games.core.events import Event, ShuffleRetired, ShufflesTaken
from games.core.shuffle import commitment_to
from games.rummy import events
from games.rummy.commands import DrawSource
from games.rummy.play import deck
from games.rummy.referee.deal import deal_faults, unless
from games.rummy.referee.match import match_faults
from games.rummy.state import Table


class RummyReferee:
    """Remembers one deal's closed cards until its secret is published, and one match's refunds."""

    def __init__(self) -> None:
        self._taken: ShufflesTaken | None = None
        self._refunded: set[str] = set()
        self._shown: set[str] = set()  # the commitments that seeds were sent against
        self._dealt: events.HandsDealt | None = None
        self._closed_deck_events: list[events.CardDrawn | events.DeckReshuffled] = []
        self._previous: Event | None = None

    def review(self, before: Table, event: Event) -> list[str]:
        faults = list(self._faults(before, event))
        self._remember(event)
        return faults

    def _faults(self, before: Table, event: Event) -> Iterator[str]:
        if isinstance(event, ShuffleRetired):
            yield from self._shuffle_faults(event)
        elif isinstance(self._previous, events.DealScored | events.DealAbandoned):
            yield f"Deal {self._previous.deal_id} ended without its secret being published."
        match event:
            case ShufflesTaken():
                seats = before.play.match.seats if before.play.match else ()
                seeds = [seed.seed for seed in before.seeds]
                seeds += [seat.client_seed for seat in seats if seat.client_seed]
                yield from unless(
                    event == ShufflesTaken(before.commitments, tuple(seeds)),
                    "The shuffles taken are not the committed ones with the players' seeds.",
                )
                yield from unless(
                    self._shown <= set(event.commitments[:1]),
                    "The shuffles taken are not those that the players were shown.",
                )
            case events.DealEvent():
                for fault in deal_faults(before, event):
                    yield f"Deal {event.deal_id}: {fault}"
            case events.MatchEvent():
                for fault in match_faults(before, event, self._taken, self._refunded):
                    yield f"Match {event.match_id}: {fault}"

    def _remember(self, event: Event) -> None:
        self._previous = event
        match event:
            case events.MatchOpened():
                self._taken, self._refunded, self._shown = None, set(), set()
            case events.SeatSeeded():
                self._shown.add(event.commitment)
            case ShufflesTaken():
                self._taken = event
            case events.FeeRefunded():
                self._refunded.add(event.wager_id)
            case events.HandsDealt():
                self._dealt, self._closed_deck_events = event, []
            case events.CardDrawn(source=DrawSource.CLOSED) | events.DeckReshuffled():
                self._closed_deck_events.append(event)

    def _shuffle_faults(self, event: ShuffleRetired) -> Iterator[str]:
        dealt, ended = self._dealt, self._previous
        if not dealt or not isinstance(ended, events.DealScored | events.DealAbandoned):
            yield "A secret was published although no deal had just ended."
        elif (event.commitment, event.deal_id) != (dealt.commitment, dealt.deal_id):
            yield f"Deal {dealt.deal_id}: the secret of another shuffle was published."
        elif event.secret is None:
            yield from unless(
                isinstance(ended, events.DealAbandoned),
                f"Deal {dealt.deal_id} ended without its secret being published.",
            )
        elif commitment_to(event.secret) != dealt.commitment:
            yield f"Deal {dealt.deal_id}: the secret does not match its commitment."
        else:
            seeds = self._taken.seeds if self._taken else ()
            for fault in card_faults(dealt, self._closed_deck_events, event.secret, seeds):
                yield f"Deal {dealt.deal_id}: {fault} from the secret."


def card_faults(
    dealt: events.HandsDealt, moves: Iterable[Event], secret: str, seeds: Sequence[str]
) -> Iterator[str]:
    """Whatever in a deal is not as its shuffle gives it."""
    layout = deck.lay_out(secret, seeds, len(dealt.players))
    toss_winner = deck.toss(secret, seeds, dealt.players)
    hands = [hand.cards for hand in dealt.hands]
    yield from unless(hands == layout.hands, "the hands do not follow")
    yield from unless(dealt.cut_card == layout.cut_card, "the cut card does not follow")
    yield from unless(dealt.open_card == layout.open_card, "the open card does not follow")
    yield from unless(dealt.toss_winner == toss_winner, "the toss does not follow")
    for draw in false_draws(dealt, moves, secret, seeds):
        yield f"a closed draw by {draw.player} does not follow"


def false_draws(
    dealt: events.HandsDealt, moves: Iterable[Event], secret: str, seeds: Sequence[str]
) -> Iterator[events.CardDrawn]:
    """The closed draws that did not take the card which the shuffle put on top."""
    closed = iter(deck.lay_out(secret, seeds, len(dealt.players)).closed)
    for event in moves:
        match event:
            case events.DeckReshuffled():
                closed = iter(deck.reshuffle(secret, seeds, event.number, event.cards))
            case events.CardDrawn(source=DrawSource.CLOSED):
                if event.card != next(closed, None):
                    yield event
