"""Turns waiting tickets into matches, and returns those that are overdue or abandoned.

It keeps nothing between passes, and each match is one transaction. So any number of matchers may
run at once, and one may be killed at any moment.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from random import Random, SystemRandom
from uuid import UUID

from casino.players.protection import admission, floor_switch
from casino.tables import execution
from casino.tables.rummy import absence, grouping, separations, tickets, tier_tables
from casino.tables.rummy.models import Ticket, TicketKind, TicketStatus, Tier
from games.core.actors import SYSTEM
from games.rummy.commands import Entrant, SeatPlayers
from ledger import clock, sql
from ledger.failures import Failure, failure_of

logger = logging.getLogger(__name__)

# Of one party in one pass, so that a rush on one tier does not hold up the others.
_MOST_TICKETS = 120


def run_once(*, older_than: timedelta = timedelta(), dice: Random | None = None) -> bool:
    """Says if it found a match to make. It leaves alone tickets that are not `older_than` that."""
    waiting = list(tickets.waiting().order_by("created_at", "id"))
    if not waiting:
        return False
    now, tiers = clock.now(), Tier.objects.in_bulk({one.tier_id for one in waiting})
    parties: dict[UUID, list[Ticket]] = defaultdict(list)
    # A debt can arise where no ticket can be returned, as in the middle of a correction.
    barred = admission.barred_among({str(one.player_id) for one in waiting}, now)
    abandoned = absence.abandoned(waiting, now)
    abandoned |= {one for one in waiting if str(one.player_id) in barred}
    for ticket in waiting:
        if now - ticket.created_at >= older_than and ticket not in abandoned:
            parties[ticket.party].append(ticket)

    overdue, found = [], False
    is_seating = not tickets.lobby_is_full(now)
    for party in parties.values():
        tier = tiers[party[0].tier_id]
        # A rematch that all accepted in its last moment still stands.
        agreed = party[0].kind == TicketKind.REMATCH and len(party) == party[0].seats
        present = (one for one in party if not one.unattended_since)
        live = [one for one in present if tier.is_open and (agreed or one.expires_at > now)]
        overdue += [one for one in party if one.expires_at <= now or not tier.is_open]
        if len(live := live[:_MOST_TICKETS]) > 1 and is_seating and not floor_switch.current():
            apart = separations.among([one.player_id for one in live])
            for group in grouping.groups(live, tier, apart, now, dice or SystemRandom()):
                found = True
                # The table itself may be what is wrong, as when its secrets cannot be read.
                if not _attempt(partial(seat, group, tier)):
                    _attempt(partial(seat, group, tier, reuse=False))
    for ticket in overdue[:_MOST_TICKETS]:
        status = TicketStatus.EXPIRED if tiers[ticket.tier_id].is_open else TicketStatus.CANCELLED
        _attempt(partial(tickets.end, ticket, status))
    for ticket in list(abandoned)[:_MOST_TICKETS]:
        _attempt(partial(tickets.end, ticket, TicketStatus.CANCELLED))
    return found


def seat(group: Sequence[Ticket], tier: Tier, *, reuse: bool = True) -> None:
    """Does nothing if one of the tickets has ended, been left or been barred meanwhile.

    Limits were met as each was given.
    """
    (_, player_states), now = clock.after(admission.locking([str(one.player_id) for one in group]))
    still_waiting = tickets.waiting().filter(pk__in=[one.pk for one in group])
    present = still_waiting.filter(unattended_since=None)
    if admission.barred_in(player_states, now) or present.count() < len(group):
        return
    free = reuse and tier_tables.free_table(tier, len(group), now)
    table_id = free or tier_tables.open_table(tier, len(group))
    entrants = tuple(Entrant(str(one.id), str(one.player_id), one.will_seed) for one in group)
    table = execution.execute(table_id, SeatPlayers(entrants), actor=SYSTEM)
    still_waiting.update(
        status=TicketStatus.MATCHED,
        table_id=table_id,
        match_id=table.game.summary(table.state).match_id,
        ended_at=table.now,
    )


def _attempt(work: Callable[[], None]) -> bool:
    """One ticket's trouble must not keep the others waiting."""
    try:
        sql.atomically(work)
    except Exception as error:
        if failure_of(error) is Failure.OUTAGE:
            raise
        logger.exception("A ticket could not be seated or returned.")
        return False
    return True
