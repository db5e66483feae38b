"""What routes and streams say of the lobby."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from casino.players.models import Player
from casino.tables.rummy.models import Separation, Ticket, TicketKind, TicketStatus, Tier
from games.rummy.rules import RummyRules


class RummyTier(Struct, frozen=True):
    """It does not say who is waiting, nor how many: colluders could time their tickets by that."""

    id: UUID
    name: str
    currency: str
    rules: RummyRules
    is_open: bool
    invitations: bool
    short_handed_seconds: int | None
    min_seats: int
    operators: list[str] | UnsetType = UNSET  # only for staff


class RummyTicket(Struct, frozen=True):
    """`table_id` and `match_id` are set once it is matched."""

    id: UUID
    status: TicketStatus
    table_id: UUID | None
    match_id: UUID | None
    tier_id: UUID
    kind: TicketKind
    fee: int
    currency: str
    will_seed: bool
    created_at: datetime
    expires_at: datetime
    ended_at: datetime | None


class RummySeparation(Struct, frozen=True):
    """Two players who are never seated together. Unless `by_staff`, a report flags them."""

    id: UUID
    players: list[UUID]
    by_staff: bool
    since: datetime


def separation(row: Separation) -> RummySeparation:
    return RummySeparation(row.id, [row.first_id, row.second_id], row.by_staff, row.since)


def tier(row: Tier) -> RummyTier:
    return msgspec.convert(row, RummyTier, from_attributes=True)


def tier_for(user: Any, row: Tier) -> RummyTier:
    shown = tier(row)
    return shown if user.has_perm("rummy.view_tier") else replace(shown, operators=UNSET)


def ticket(row: Ticket) -> RummyTicket:
    return msgspec.convert(row, RummyTicket, from_attributes=True)


def tickets_of(player: Player) -> Iterator[RummyTicket]:
    return map(ticket, Ticket.objects.filter(player=player).order_by("id").iterator())
