"""A ticket holds its fee from when it is given until it is seated, cancelled or expired."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from casino.players.admission import admit
from casino.players.funds import refusing_overdrafts
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.rummy.models import Ticket, TicketKind, TicketStatus, Tier
from casino.staff import log
from games.core import books
from games.core.books import EntryKind, TransactionKind
from games.core.refusals import Missing, Refused
from ledger import clock, journal
from ledger.models import CauseType
from ledger.postings import Posting, transfer

MOST_WAITING = 50


def waiting() -> QuerySet[Ticket]:
    return Ticket.objects.filter(status=TicketStatus.WAITING)


def open_tier(tier_id: UUID | None) -> Tier:
    tier = Tier.objects.filter(pk=tier_id).first() if tier_id else None
    if tier is None:
        raise Missing("not_found", "There is no such tier.", "tier_id")
    if not tier.is_open:
        raise Refused("tier_closed", f"{tier.name} is closed.")
    return tier


def queue(*, player: Player, tier_id: UUID, will_seed: bool = False) -> Ticket:
    """For a match with whoever else is waiting."""
    tier = open_tier(tier_id)
    return give(player, tier, kind=TicketKind.PUBLIC, party=tier.id, will_seed=will_seed)


@transaction.atomic(savepoint=False)
def give(player: Player, tier: Tier, **terms: Any) -> Ticket:
    rules, now = tier.settings, clock.now()
    usual = {"seats": rules.seats, "expires_at": now + timedelta(seconds=rules.wait_seconds)}
    ticket = Ticket(
        player=player,
        tier=tier,
        fee=rules.entry_fee,
        currency=tier.currency,
        created_at=now,
        **usual | terms,
    )
    lock_player(player)
    parties = list(waiting().filter(player=player).values_list("party", flat=True))
    if ticket.party in parties:
        raise Refused("already_queued", "You are already waiting for this match.")
    if len(parties) >= MOST_WAITING:
        raise Refused("too_many_tickets", f"You have {MOST_WAITING} tickets waiting. Cancel one.")
    admit(player_id=str(player.pk), currency=tier.currency, stake=ticket.fee, now=now)
    with refusing_overdrafts():
        _post([(ticket, _hold(ticket))], "ticket_taken", player.pk, now)
    ticket.save(force_insert=True)
    return ticket


@transaction.atomic
def cancel(*, ticket: Ticket) -> Ticket:
    """Returns the ticket as it ends up, which is unchanged if its fee was returned already."""
    end(ticket, TicketStatus.CANCELLED, by=ticket.player_id)
    ticket.refresh_from_db()
    if ticket.status == TicketStatus.MATCHED:
        raise Refused("already_matched", "This ticket has its match, and cannot be cancelled.")
    return ticket


@transaction.atomic
def end(ticket: Ticket, status: TicketStatus, *, by: UUID | None = None) -> None:
    """Returns the fee, unless the ticket has ended meanwhile."""
    lock_player(Player(pk=ticket.player_id))
    _return(list(waiting().filter(pk=ticket.pk)), status, by)


@contextmanager
def released(player: Player) -> Iterator[None]:
    """Returns every waiting ticket, in the transaction that excludes or suspends its player."""
    yield
    _return(list(waiting().filter(player=player)), TicketStatus.CANCELLED, by=None)


def _return(tickets: Sequence[Ticket], status: TicketStatus, by: UUID | None) -> None:
    now = clock.now()
    Ticket.objects.filter(pk__in=[one.pk for one in tickets]).update(status=status, ended_at=now)
    _post([(one, _refund(one)) for one in tickets], f"ticket_{status}", by, now)


def _hold(ticket: Ticket) -> Posting:
    owner = str(ticket.player_id), ticket.currency
    legs = transfer(books.wallet(*owner), books.tickets(*owner), ticket.fee, EntryKind.STAKE)
    return Posting(f"ticket:{ticket.id}", TransactionKind.TICKET, legs, str(ticket.id))


def _refund(ticket: Ticket) -> Posting:
    owner, id = (str(ticket.player_id), ticket.currency), str(ticket.id)
    legs = transfer(books.tickets(*owner), books.wallet(*owner), ticket.fee, EntryKind.REFUND)
    return Posting(books.ticket_end_key(id), TransactionKind.TICKET_RETURN, legs, id)


def _post(
    moves: Sequence[tuple[Ticket, Posting]], action: str, by: UUID | None, now: datetime
) -> None:
    """With the staff log rows that the audit judges them by. A free ticket has neither."""
    paid = [(ticket, posting) for ticket, posting in moves if posting.legs]
    cause = CauseType.PERSON if by else CauseType.SYSTEM
    caused = [(journal.Cause(cause, by or ticket.id), posting) for ticket, posting in paid]
    for (ticket, _), posted in zip(paid, journal.post(caused, at=now), strict=True):
        facts = {"player": ticket.player_id, "currency": ticket.currency, "amount": ticket.fee}
        log.record(
            actor_id=by,
            action=action,
            subject_type="ticket",
            subject_id=ticket.id,
            after=facts | {"transaction": posted},
        )
