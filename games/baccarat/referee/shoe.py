"""Judges each shoe: its settings, its cut card and, once its secret is out, its every card."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.baccarat import events
from games.baccarat.cards.shoe import Burn, Shoe, shuffled_shoe
from games.baccarat.events import ShoeEnding
from games.baccarat.state import BaccaratTable
from games.core.events import Event, ShuffleRetired, ShufflesTaken
from games.core.game import Unprovable
from games.core.lifecycle import take_shuffles
from games.core.shuffle import commitment_to


class ShoeReferee:
    def __init__(self) -> None:
        self._taken: ShufflesTaken | None = None  # until a shoe starts with it
        self._unpublished: str | None = None  # the commitment whose secret is still due
        self._deals: list[tuple[int, events.DealSettled]] = []  # from that shuffle, by position

    def review(self, before: BaccaratTable, event: Event) -> Iterator[str]:
        shoe = before.play.latest_shoe
        match event:
            case ShufflesTaken():
                self._taken = take_shuffles(before)
                if event != self._taken:
                    yield "The shuffle taken is not the one committed, with the players' seeds."
            case events.ShoeStarted():
                yield from self._judge_start(before, event)
            case events.BettingOpened() if shoe and shoe.spent:
                yield f"Shoe {shoe.number} went on past the last deal that its cut card allows."
            case events.DealSettled() if shoe and self._unpublished:
                self._deals.append((shoe.drawn, replace(event, payouts=())))
            case events.ShoeEnded(cause=ShoeEnding.CUT_CARD) if not (shoe and shoe.spent):
                yield f"Shoe {event.shoe} ended before its cut card called for it."
            case ShuffleRetired() if shoe and event.commitment == self._unpublished:
                yield from self._judge_secret(shoe, event.secret)
                self._unpublished, self._deals = None, []
            case ShuffleRetired():
                yield f"Shuffle {event.commitment} was retired, but no shoe was using it."

    def _judge_start(self, before: BaccaratTable, event: events.ShoeStarted) -> Iterator[str]:
        if before.play.shoe_in_use or before.play.deal_id:
            yield f"Shoe {event.shoe} started while the one before was in use."
        if self._unpublished:
            yield f"Shoe {event.shoe} started, but the one before never retired its shuffle."
        if event.rules != before.rules:
            yield f"Shoe {event.shoe} does not have the settings that the table had."
        used = ShufflesTaken((event.commitment,), event.seeds) if event.commitment else None
        if used != self._taken or event.rules.automatic != (used is not None):
            yield f"Shoe {event.shoe} does not use the shuffle that was committed for it."
        self._taken, self._unpublished, self._deals = None, event.commitment, []

    def _judge_secret(self, shoe: Shoe, secret: str | None) -> Iterator[str]:
        if shoe.in_use:
            yield f"Shoe {shoe.number}'s shuffle was retired while the shoe was in use."
        if secret is None:
            if self._deals:
                yield Unprovable(
                    f"Shoe {shoe.number} ended without its secret, so its deals cannot be proved."
                )
            return
        if commitment_to(secret) != shoe.commitment:
            yield f"Shoe {shoe.number}'s secret does not match its commitment."
            return
        order = shuffled_shoe(secret, shoe.seeds, shoe.rules.decks)
        burn = Burn.of(order)
        if shoe.burn != burn:
            yield f"Shoe {shoe.number} should have shown {burn.shown} and burnt {burn.unseen} more."
        for position, deal in self._deals:
            dealt = deal.result.cards
            due = tuple(order[position : position + len(dealt)])
            if dealt != due:
                yield (
                    f"Deal {deal.deal_id}: {' '.join(dealt)} was dealt, but shoe {shoe.number} "
                    f"holds {' '.join(due)} from position {position}."
                )
