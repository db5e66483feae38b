"""Has a game tell the story of a deal or a match, from the events that the reader may see."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import cast

from django.db.models import QuerySet
from msgspec import Struct
from msgspec.structs import replace

from casino.adminkit.names import names_of
from casino.tables import visibility
from casino.tables.models import Deal, Event, Match
from casino.tables.registry import game_named, module_beside
from casino.tables.storage import event_store
from games.core import events
from games.core.actors import Actor
from games.core.game import Game
from games.core.shuffle import commitment_to
from games.core.story import Happening, Source, Step, Story, Storyteller, in_words

MOST_PLAIN_STEPS = 500
_PAUSES: dict[type[events.Event], str] = {
    events.TablePaused: "The table is paused, and its clock stops.",
    events.TableResumed: "The table is resumed.",
    events.TableClosing: "The table is set to close once this play has ended.",
    events.ClockRestarted: "Players could not reach the table, so its clock starts again.",
}


class Proof(Struct, frozen=True):
    """The checks are None while the secret is withheld, or if there is nothing to check."""

    commitment: str
    seeds: list[str]
    secret: str | None = None
    secret_fits: bool | None = None
    cards_follow: bool | None = None


class Telling:
    """One deal or match, for one reader. Without a storyteller, its story names its events."""

    def __init__(
        self,
        record: Deal | Match,
        viewer: Actor,
        wagers: Iterable[object] = (),
        names: Callable[[Iterable[str]], Mapping[str, str]] = names_of,
    ) -> None:
        self._record, self._viewer = record, viewer
        game = game_named(record.table.game)
        self.teller = storyteller(game)
        self._versions: dict[str, int] = {}
        happenings = self._happenings(game, self._own_events())
        self._pauses = self._happenings(game, self._pauses_during(happenings))
        people = {happening.actor for happening in happenings if happening.actor}
        people.update(map(str, getattr(record, "players", ())))
        if isinstance(record, Match):
            people.update(map(str, record.wagers.values_list("player", flat=True)))
        self._source = Source(
            happenings, record.table.currency, names(people), frozenset(map(str, wagers))
        )

    def story(self) -> Story:
        happenings = self._source.happenings
        if self.teller:
            story = self.teller.tell(self._source)
        else:
            story = Story(steps=[Step(one, in_words(one.event.type_name())) for one in happenings])
        steps = [*story.steps, *map(_pause_step, self._pauses)]
        return replace(story, steps=sorted(steps, key=lambda s: self._versions[s.happening.id]))

    def proof(self) -> Proof | None:
        deal = self._record
        if not isinstance(deal, Deal) or deal.shuffle is None:
            return None
        commitment, seeds, secret = deal.shuffle.id, deal.shuffle.seeds, deal.shuffle.secret
        if not secret or not visibility.may_see_cards(self._viewer, deal):
            return Proof(commitment, seeds)
        follow = None
        if self.teller and deal.cards:
            follow = self.teller.follows_from(self._source, secret, seeds)
        return Proof(commitment, seeds, secret, commitment_to(secret) == commitment, follow)

    def _own_events(self) -> QuerySet[Event]:
        column = "deal_id" if isinstance(self._record, Deal) else "match_id"
        own = Event.objects.filter(**{column: self._record.id}).order_by("version")
        if self.teller:
            return own.filter(type__in=[one.type_name() for one in self.teller.TOLD])
        return own[:MOST_PLAIN_STEPS]

    def _pauses_during(self, happenings: Sequence[Happening]) -> QuerySet[Event]:
        """They are the table's events, and name no deal. A correction comes long after the play."""
        played = [self._versions[one.id] for one in happenings if not one.event.amends] or [0]
        last = played[-1] if self._record.ended_at else self._record.table.version
        during = self._record.table.events.filter(version__range=(played[0], last))
        return during.filter(type__in=[one.type_name() for one in _PAUSES]).order_by("version")

    def _happenings(self, game: Game, rows: QuerySet[Event]) -> list[Happening]:
        stored = event_store.load(rows)
        self._versions |= {str(row.id): row.version for row in stored}
        visible = visibility.visible_events(game, stored, self._viewer)
        return [
            Happening(str(row.id), row.at, str(row.actor_id) if row.actor_id else None, seen.data)
            for row, seen in zip(stored, visible, strict=True)
        ]


def _pause_step(happening: Happening) -> Step:
    reason = getattr(happening.event, "reason", "")
    return Step(happening, _PAUSES[type(happening.event)] + (reason and f" Reason: {reason}"))


def storyteller(game: Game) -> Storyteller | None:
    return cast(Storyteller | None, module_beside(game, "story"))
