"""A Rummy ticket as its player's stream carries it."""

from collections.abc import Collection

from casino.rummy import answers
from casino.rummy.models import Ticket, TicketStatus
from casino.stream import frames


def frame(ticket: Ticket) -> bytes:
    return frames.framed(1 if ticket.status == TicketStatus.WAITING else 2, answers.ticket(ticket))


def ended(ids: Collection[str]) -> dict[str, bytes]:
    """The last frame of each that no longer waits."""
    over = Ticket.objects.filter(id__in=ids).exclude(status=TicketStatus.WAITING)
    return {str(ticket.id): frame(ticket) for ticket in over}
