"""Keeps a player who has gone from being seated, and so from losing the fee.

A ticket belongs to one sign-in, and ends with it. It is unattended from when its stream closes,
as when the tab does, until its player asks after it again.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from casino.players.locks import lock_player
from casino.players.models import Player
from casino.tables.rummy import tickets
from casino.tables.rummy.models import Ticket, TicketStatus
from casino.users import tokens
from ledger import clock, sql

UNATTENDED_FOR_AT_MOST = timedelta(seconds=30)

# It waits for no lock: a locked ticket is ending, or is being marked by somebody else.
_MARK = """
    UPDATE rummy_ticket SET unattended_since = %s WHERE id IN (
        SELECT id FROM rummy_ticket
        WHERE id = ANY(%s::uuid[]) AND status = 'waiting' AND (unattended_since IS NULL) = %s
        FOR NO KEY UPDATE SKIP LOCKED
    )
"""


def abandoned(waiting: Sequence[Ticket], now: datetime) -> set[Ticket]:
    """Those whose sign-in has ended, by whatever means, or that were unattended for too long."""
    sign_ins = {one.sign_in for one in waiting if one.sign_in}
    ended = sign_ins and sign_ins - tokens.still_live(sign_ins)
    return {
        one
        for one in waiting
        if one.sign_in in ended
        or (one.unattended_since and now - one.unattended_since >= UNATTENDED_FOR_AT_MOST)
    }


def mark_unattended(ids: Collection[UUID | str]) -> None:
    sql.run(_MARK, [clock.now(), sql.as_array(map(str, ids)), True])


def mark_attended(ids: Collection[UUID | str]) -> None:
    if ids:
        sql.run(_MARK, [None, sql.as_array(map(str, ids)), False])


def asked_after(own: Iterable[Ticket]) -> None:
    """Their player has just read them, and so is there."""
    waiting = (one for one in own if one.status == TicketStatus.WAITING)
    mark_attended([one.id for one in waiting if one.unattended_since])


def followed(ticket: Ticket, *, sign_in: str) -> None:
    """Its stream has been opened, perhaps by a later sign-in, whose ticket it then is."""
    if ticket.unattended_since or ticket.sign_in != sign_in:
        tickets.waiting().filter(pk=ticket.pk).update(sign_in=sign_in, unattended_since=None)


def return_tickets(player: Player, sign_in: str | None) -> None:
    """Those of one sign-in or of all, in the transaction that signs the player out."""
    own = tickets.waiting().filter(player=lock_player(player))
    for ticket in own.filter(sign_in__in=[sign_in, ""]) if sign_in else own:
        tickets.end(ticket, TicketStatus.CANCELLED)
