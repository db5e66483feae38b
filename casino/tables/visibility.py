"""What a viewer may see of the log and of a deal. Pages, routes and exports all ask here."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from uuid import UUID

import msgspec
from msgspec import UNSET, Struct, UnsetType

from casino.tables.models import Deal
from casino.tables.storage.event_store import StoredEvent
from games.core import codec, lifecycle
from games.core.actors import Actor, Power
from games.core.events import Event
from games.core.game import Game
from games.core.records import DealStatus
from ledger import sql

EndedDeals = Mapping[UUID, Sequence[UUID]]

_ENDED = "SELECT id, players FROM tables_deal WHERE id = ANY(%s::uuid[]) AND status <> 'running'"


class VisibleEvent(Struct, frozen=True):
    version: int
    type: str
    at: datetime
    data: Event


class AuditedEvent(VisibleEvent, frozen=True):
    """`salt` comes only with a whole payload: with it, hidden cards could be found by guessing.

    `payload` is the text that `digest` covers. It comes with the salt if `data` has a newer shape.
    """

    id: UUID
    schema_version: int
    actor: UUID | None
    salt: str | None
    digest: str
    previous_hash: str
    hash: str
    payload: str | UnsetType = UNSET


def may_see_cards(viewer: Actor, deal: Deal) -> bool:
    return deal.status != DealStatus.RUNNING and _may_see_ended(viewer, deal.players)


def reads_as_sealed(viewer: Actor) -> bool:
    """An auditor's events must fit their digests, so no names are put into them."""
    return Power.AUDIT in viewer.powers


def ended_deals(events: Iterable[StoredEvent]) -> EndedDeals:
    """Those of the events' deals that have ended, each with its players."""
    ids = {event.deal_id for event in events if event.deal_id}
    return dict(sql.run(_ENDED, [sql.as_array(ids)])) if ids else {}


def visible_events(game: Game, events: Sequence[StoredEvent], viewer: Actor) -> list[VisibleEvent]:
    ended = ended_deals(events)
    return [visible_event(game, stored, stored.decode(game), viewer, ended) for stored in events]


def visible_event(
    game: Game, stored: StoredEvent, event: Event, viewer: Actor, ended: EndedDeals
) -> VisibleEvent:
    players = ended.get(stored.deal_id) if stored.deal_id else None
    revealed = players is not None and _may_see_ended(viewer, players)
    data = lifecycle.redact(game, event, viewer, revealed)
    if Power.AUDIT not in viewer.powers:
        return VisibleEvent(stored.version, stored.type, stored.at, data)
    whole = data == event and (revealed or not upcast_may_hide_cards(event, stored.schema_version))
    return AuditedEvent(
        stored.version,
        stored.type,
        stored.at,
        data,
        id=stored.id,
        schema_version=stored.schema_version,
        actor=stored.actor_id,
        salt=(stored.salt or None) if whole else None,
        digest=stored.digest,
        previous_hash=stored.previous,
        hash=stored.hash,
        payload=_payload_unless_same(stored, event) if whole else UNSET,
    )


def upcast_may_hide_cards(event: Event, stored_version: int) -> bool:
    """Redaction sees only today's shape, so it cannot vouch for what an upcaster left out."""
    private = getattr(event, "match_id", None) and getattr(event, "deal_id", None)
    return bool(private) and stored_version != event.schema_version


def _payload_unless_same(stored: StoredEvent, event: Event) -> str | UnsetType:
    payload = codec.canonical(msgspec.json.decode(stored.payload))
    return UNSET if payload == codec.canonical(event) else payload.decode()


def _may_see_ended(viewer: Actor, players: Sequence[UUID]) -> bool:
    return not players or viewer.oversees or viewer.id in {str(one) for one in players}
