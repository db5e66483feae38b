"""Matches whose players are known beforehand: invitations and rematches."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.crypto import get_random_string

from casino.players.models import Player
from casino.players.protection.admission import not_offered
from casino.tables.models import Match
from casino.tables.rummy import tickets
from casino.tables.rummy.models import Invitation, Ticket, TicketKind, TicketStatus, Tier
from games.core.records import MatchStatus
from games.core.refusals import Forbidden, Malformed, Missing, Refused
from ledger import clock, sql

REMATCH_OFFERED_FOR = timedelta(seconds=15)
INVITATION_LASTS = timedelta(hours=1)
_CODE_LENGTH = 10
_CODE_LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # none that is mistaken for another
_MOST_INVITATIONS = 50


def invite(*, host: Player, tier_id: UUID) -> Invitation:
    tier, now = _tier_for_friends(tier_id), clock.now()
    if tier.operators and host.operator_id not in tier.operators:
        raise not_offered()
    if Invitation.objects.filter(host=host, expires_at__gt=now).count() >= _MOST_INVITATIONS:
        raise Refused(
            "too_many_invitations",
            f"You may make {_MOST_INVITATIONS} in an hour.",
            most=_MOST_INVITATIONS,
        )
    code = get_random_string(_CODE_LENGTH, _CODE_LETTERS)
    return Invitation.objects.create(
        code=code, tier=tier, host=host, expires_at=now + INVITATION_LASTS
    )


def invitation_with(code: str) -> Invitation:
    live = Invitation.objects.filter(code=code.strip().upper(), expires_at__gt=clock.now())
    if (invitation := live.first()) is None:
        raise Missing("unknown_code", "No invitation has that code. It may have expired.", "code")
    return invitation


@transaction.atomic(savepoint=False)
def accept(
    *,
    player: Player,
    code: str,
    tier_id: UUID | None = None,
    will_seed: bool = False,
    **request: Any,
) -> Ticket:
    """A code makes one match, and keeps a seat in it for its host."""
    invitation = invitation_with(code)
    if tier_id not in (None, invitation.tier_id):
        detail = "That invitation is for another tier, whose fee may differ. Give the code alone."
        raise Malformed("invalid", detail, "tier_id")
    tier = _tier_for_friends(invitation.tier_id)
    party = _party(invitation.id)
    if any(one.status == TicketStatus.MATCHED for one in party):
        raise Refused("invitation_used", "This invitation's match has started.")
    players = {player.pk, invitation.host_id, *(one.player_id for one in party)}
    if len(players) > tier.settings.seats:
        raise Refused("invitation_full", "Every seat of this invitation is taken.")
    return tickets.give(
        player,
        tier,
        kind=TicketKind.INVITATION,
        rivals=players,
        party=invitation.id,
        is_host=player.pk == invitation.host_id,
        will_seed=will_seed,
        **request,
    )


@transaction.atomic(savepoint=False)
def rematch(*, player: Player, match: Match, will_seed: bool = False, **request: Any) -> Ticket:
    """Asking again gets the same ticket."""
    players = set(match.wagers.values_list("player", flat=True))
    if player.pk not in players:
        raise Forbidden("permission_denied", "Only a match's players can ask for a rematch.")
    if not match.table.tier_id:
        raise Refused("fixed_table", "At a fixed table, join again to play again.")
    for ticket in _party(match.id):
        if ticket.player_id == player.pk:
            return ticket
    if match.ended_at is None:
        raise Refused("match_running", "A rematch is offered when this match has ended.")
    ends_at = match.ended_at + REMATCH_OFFERED_FOR
    if match.status != MatchStatus.FINISHED or clock.now() >= ends_at:
        seconds = REMATCH_OFFERED_FOR.seconds
        raise Refused("rematch_over", f"A rematch is offered for {seconds} seconds after a result.")
    return tickets.give(
        player,
        tickets.open_tier(match.table.tier_id),
        kind=TicketKind.REMATCH,
        rivals=players,
        party=match.id,
        seats=len(players),
        expires_at=ends_at,
        will_seed=will_seed,
        **request,
    )


def _party(id: UUID) -> list[Ticket]:
    """Its tickets that wait or are matched. Nobody else joins it until this transaction ends."""
    sql.take_turn(f"party {id}")
    standing = (TicketStatus.WAITING, TicketStatus.MATCHED)
    return list(Ticket.objects.filter(party=id, status__in=standing))


def _tier_for_friends(tier_id: UUID) -> Tier:
    tier = tickets.open_tier(tier_id)
    if not tier.invitations:
        raise Refused("no_invitations", f"{tier.name} has no private matches.")
    return tier
