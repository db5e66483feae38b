"""A receipt's events, once they are known to be in the log, and what a game makes of them.

A game's `receipt` module has a function `judge(reading)`. docs/receipts.md lists the checks.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from games.core import codec, events
from games.core.events import Event
from games.core.money import format_money, format_monies, sums
from games.core.shuffle import commitment_to

EventT = TypeVar("EventT", bound=Event)


class Incomplete(Exception):
    """Its message is a sentence."""


class Shown(NamedTuple):
    """`fields` lack whatever belongs to another player. `version` is its number at its table."""

    type: str
    schema_version: int
    fields: dict[str, Any]
    version: int


class Shuffled(NamedTuple):
    secret: str
    seeds: tuple[str, ...]


@dataclass
class Reading:
    """`shown` are one table's, in the log's order. `moves` are an unbroken run between two."""

    deal_id: str
    player: str
    shown: Sequence[Shown]
    moves: Sequence[Shown] = ()
    proved: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    unproved: list[str] = field(default_factory=list)
    _order: dict[int, tuple[int, Event]] = field(default_factory=dict)

    def claim(self, holds: object, sentence: str) -> None:
        (self.proved if holds else self.faults).append(sentence)

    def all(self, kind: type[EventT], hidden: dict | None = None, **having: Any) -> list[EventT]:
        """`hidden` stands in for fields that may be another's."""
        found = []
        for one in self.shown:
            fits = all(one.fields.get(name) == value for name, value in having.items())
            if one.type == kind.type_name() and fits:
                found.append(self._decoded(kind, one, hidden))
        return found

    def one(self, kind: type[EventT], **having: Any) -> EventT:
        if len(found := self.all(kind, **having)) != 1:
            raise Incomplete(f"It needs one {kind.type_name()} event, and has {len(found)}.")
        return found[0]

    def moves_between(
        self, first: Event, last: Event, kinds: Iterable[type[EventT]]
    ) -> list[EventT] | None:
        """Those of these kinds, of all that happened in between. None if they were left out."""
        due = range(self.version_of(first) + 1, self.version_of(last))
        if not self.moves:
            return [] if due.start == due.stop else None
        if (self.moves[0].version, len(self.moves)) != (due.start, len(due)):
            raise Incomplete("Its moves are not those of this deal.")
        named = {kind.type_name(): kind for kind in kinds}
        moves = [one for one in self.moves if one.type in named]
        if any(one.fields.keys() == {"type"} for one in moves):
            raise Incomplete("One of its moves is withheld.")
        return [self._decoded(named[one.type], one) for one in moves]

    def _decoded(self, kind: type[EventT], shown: Shown, hidden: dict | None = None) -> EventT:
        text = codec.canonical((hidden or {}) | shown.fields)
        event = codec.decode_as(kind, shown.schema_version, text)
        self._order[id(event)] = shown.version, event
        return event

    def in_order(self, *happened: Event) -> bool:
        versions = list(map(self.version_of, happened))
        return versions == sorted(versions)

    def version_of(self, event: Event) -> int:
        return self._order[id(event)][0]

    def money(self, amount: int, currency: str | None = None) -> str:
        return format_money(amount, currency or self.one(events.TableCreated).currency)

    def monies(self, amounts: Iterable[tuple[str | None, int]]) -> str:
        """The total in each currency, of which None is the table's own."""
        own = self.one(events.TableCreated).currency
        totals = sums((currency or own, amount) for currency, amount in amounts)
        return format_monies(dict(sorted(totals.items())) or {own: 0})

    def shuffle(
        self,
        commitment: str,
        *,
        began: Event,
        among: Sequence[str],
        seeds: Sequence[str],
        own_seeds: Iterable[tuple[Event, str]] = (),
    ) -> Shuffled | None:
        """Judges one `among` the shuffles that `began` put in use. None if it has no secret."""
        committed, taken = self.one(events.ShufflesCommitted), self.one(events.ShufflesTaken)
        self.claim(
            commitment in among
            and committed.commitments == taken.commitments == tuple(among)
            and taken.seeds == tuple(seeds)
            and self.in_order(committed, taken, began),
            "The house committed to the shuffle before play began.",
        )
        added = self.all(events.SeedAdded, player=self.player)[-1:]
        if own := [*((event, event.seed) for event in added), *own_seeds]:
            self.claim(
                all(seed in seeds and self.in_order(committed, sent, taken) for sent, seed in own),
                "Your seed went into the shuffle after that, so the house could not fix the order "
                "in advance.",
            )
        else:
            self.unproved.append("That the house did not pick the order: it has no seed of yours.")
        retired = self.all(events.ShuffleRetired, commitment=commitment)
        if not retired:
            self.unproved.append(
                "That the cards came from that shuffle. Its secret is not out yet: "
                "get the receipt again when the shoe has ended."
            )
        elif not (secret := retired[0].secret):
            self.unproved.append(
                "That the cards came from that shuffle: the house lost its secret."
            )
        else:
            self.claim(commitment_to(secret) == commitment, "The secret is the one committed to.")
            return Shuffled(secret, taken.seeds)
        return None
