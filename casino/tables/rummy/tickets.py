"""A ticket holds its fee from when it is given until it is seated, cancelled or expired."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from casino.players.cash import debts
from casino.players.cash.funds import refusing_overdrafts
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.players.protection import admission
from casino.players.seamless import debits, returns
from casino.staff import log
from casino.tables import heartbeats
from casino.tables.rummy.models import Ticket, TicketKind, TicketStatus, Tier
from casino.users.tokens import Bearer
from games.core import books
from games.core.books import EntryKind, TransactionKind
from games.core.records import WagerClosed, WagerStatus
from games.core.refusals import Missing, Refused
from ledger import clock, journal, sql
from ledger.journal import LockedAccount
from ledger.models import CauseType
from ledger.postings import AccountName, Posting, transfer

MOST_WAITING = 50
_PARTIES_WAITED_FOR = "SELECT party FROM rummy_ticket WHERE player_id = %s AND status = 'waiting'"


def waiting() -> QuerySet[Ticket]:
    return Ticket.objects.filter(status=TicketStatus.WAITING)


def lobby_is_full(now: datetime) -> bool:
    """More matches would make the site late with those that it has."""
    return heartbeats.has_had(heartbeats.Trouble.STRAIN, now)


def open_tier(tier_id: UUID | None) -> Tier:
    tier = Tier.objects.filter(pk=tier_id).first() if tier_id else None
    if tier is None:
        raise Missing("not_found", "There is no such tier.", "tier_id")
    if not tier.is_open:
        raise Refused("tier_closed", f"{tier.name} is closed.")
    return tier


def queue(*, player: Player, tier_id: UUID, will_seed: bool = False, **request: Any) -> Ticket:
    """For a match with whoever else is waiting."""
    tier = open_tier(tier_id)
    return give(player, tier, kind=TicketKind.PUBLIC, party=tier.id, will_seed=will_seed, **request)


@transaction.atomic(savepoint=False)
def give(
    player: Player,
    tier: Tier,
    *,
    rivals: Collection[UUID] = (),
    sign_in: Bearer | None = None,
    debit: debits.Debit | None = None,
    **terms: Any,
) -> Ticket:
    """In three round trips, since a lobby's rush is all tickets."""
    rules, player_id, currency = tier.settings, str(player.pk), tier.currency
    accounts = [books.wallet(player_id, currency), books.tickets(player_id, currency)]
    (_, rows, parties, asking, _, locked), now = clock.after(
        [
            *admission.locking([player_id]),
            (_PARTIES_WAITED_FOR, [player_id]),
            *debits.locking([debit]),
            *journal.opening_and_locking(accounts if rules.entry_fee else []),
        ]
    )
    usual = {"seats": rules.seats, "expires_at": now + timedelta(seconds=rules.wait_seconds)}
    facts = {"fee": rules.entry_fee, "currency": currency, "created_at": now}
    digest = sign_in.digest if sign_in else ""
    ticket = Ticket(player=player, tier=tier, sign_in=digest, **facts | usual | terms)
    if (ticket.party,) in parties:
        raise Refused("already_queued", "You are already waiting for this match.")
    if len(parties) >= MOST_WAITING:
        raise Refused(
            "too_many_tickets",
            f"You have {MOST_WAITING} tickets waiting. Cancel one.",
            most=MOST_WAITING,
        )
    if lobby_is_full(now):
        raise Refused("lobby_full", "Every table is busy just now. Try again in a minute.")
    state, held = admission.states(rows, currency, now)[player_id], journal.locked(locked)
    admission.admit_stake(
        player_id=player_id,
        currency=currency,
        stake=ticket.fee,
        now=now,
        state=state,
        rivals=[str(rival) for rival in rivals],
        operators=tier.operators,
        reality_check_due_at=sign_in.reality_check_due_at if sign_in else None,
    )
    queries = []
    if state.pays_by_debit(currency, ticket.fee):
        wanted = debits.Debit(player_id, currency, ticket.fee, str(tier.id), None)
        paid_by = debits.granted(wanted, debit, [id for (id,) in asking])
        queries = debits.staking([(paid_by, [str(ticket.id)])], now, held)
    with refusing_overdrafts():
        moves = [(ticket, _hold(ticket))]
        queries += _posting(moves, "ticket_taken", player.pk, now, held)
    row = {field.attname: getattr(ticket, field.attname) for field in Ticket._meta.fields}
    sql.together([*queries, sql.writing(sql.inserting(Ticket, [row]))])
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
    """Returns every waiting ticket, in the transaction that bars its player."""
    yield
    if admission.barred_among([str(player.pk)], clock.now()):
        _return(list(waiting().filter(player=player)), TicketStatus.CANCELLED, by=None)


def _return(tickets: Sequence[Ticket], status: TicketStatus, by: UUID | None) -> None:
    now = clock.now()
    Ticket.objects.filter(pk__in=[one.pk for one in tickets]).update(status=status, ended_at=now)
    held: dict[AccountName, LockedAccount] = {}
    queries = _posting([(one, _refund(one)) for one in tickets], f"ticket_{status}", by, now, held)
    closed = (WagerClosed(str(one.id), WagerStatus.CANCELLED, one.fee) for one in tickets)
    sql.together(queries + returns.returning(closed, [], now, held)[0])


def _hold(ticket: Ticket) -> Posting:
    owner = str(ticket.player_id), ticket.currency
    legs = transfer(books.wallet(*owner), books.tickets(*owner), ticket.fee, EntryKind.STAKE)
    return Posting(f"ticket:{ticket.id}", TransactionKind.TICKET, legs, str(ticket.id))


def _refund(ticket: Ticket) -> Posting:
    owner, id = (str(ticket.player_id), ticket.currency), str(ticket.id)
    legs = transfer(books.tickets(*owner), books.wallet(*owner), ticket.fee, EntryKind.REFUND)
    return Posting(books.ticket_end_key(id), TransactionKind.TICKET_RETURN, legs, id)


def _posting(
    moves: Sequence[tuple[Ticket, Posting]],
    action: str,
    by: UUID | None,
    now: datetime,
    held: dict[AccountName, LockedAccount],
) -> list[sql.Query]:
    """With the staff log rows that the audit judges them by. A free ticket has neither."""
    paid = [(ticket, posting) for ticket, posting in moves if posting.legs]
    cause = CauseType.PERSON if by else CauseType.SYSTEM
    caused = [(journal.Cause(cause, by or ticket.id), posting) for ticket, posting in paid]
    queries: list[sql.Query] = []
    ids = journal.post(caused, at=now, held=held, send=queries.append)
    rows = log.Batch(actor_id=by, at=now)
    for (ticket, _), posted in zip(paid, ids, strict=True):
        facts = {"player": ticket.player_id, "currency": ticket.currency, "amount": ticket.fee}
        rows.record(
            action=action,
            subject_type="ticket",
            subject_id=ticket.id,
            after=facts | {"transaction": posted},
        )
    repayments = debts.repaying([posting for _, posting in paid], held, now)
    return [*queries, sql.writing(rows.writes()), *repayments] if paid else []
