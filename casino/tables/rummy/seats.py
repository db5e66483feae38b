"""Refunds waiting seats when a player is barred or signs out, or two are kept apart."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from casino.players.locks import lock_player
from casino.players.models import Player
from casino.tables import execution
from casino.tables.models import Table, Wager
from games.core.actors import SYSTEM
from games.core.records import MatchStatus, WagerStatus
from games.rummy.commands import ReleaseSeats
from games.rummy.game import RUMMY
from ledger.failures import failure_of

logger = logging.getLogger(__name__)

_MOST_TRIES = 5


@contextmanager
def released(player: Player) -> Iterator[None]:
    """A seat that this cannot refund is refunded by the next join, before it takes a seat."""
    tables = _lock_tables_then(player)
    yield
    for table in sorted(tables):
        _release(table, ReleaseSeats())


@contextmanager
def parted(*pair: UUID) -> Iterator[None]:
    """Where both wait for one match to start, the later seat is refunded."""
    tables = _lock_tables_then(*(Player(pk=id) for id in sorted(pair)))
    yield
    for table in sorted(tables):
        both = _waiting().filter(table=table, player__in=pair).order_by("placed_at", "id")
        for later in list(both)[1:]:
            _release(table, ReleaseSeats(named=(str(later.player_id),)))


def release_all(player: Player) -> None:
    """Call it before the player is locked."""
    for table in sorted(_waiting_at([player])):
        _release(table, ReleaseSeats(named=(str(player.pk),)))


def _release(table: UUID, command: ReleaseSeats) -> None:
    try:
        with transaction.atomic():
            execution.execute(table, command, actor=SYSTEM, ahead_of_deadline=True)
    except Exception as error:  # a broken table must not hold up an exclusion or a sign-out
        if failure_of(error):
            raise
        logger.exception("A seat at table %s could not be refunded.", table)


def _lock_tables_then(*players: Player) -> set[UUID]:
    """Tables are locked before players, but only a player's lock stops them taking more seats."""
    for tries_left in reversed(range(_MOST_TRIES)):
        with transaction.atomic():
            waiting = Table.objects.filter(id__in=_waiting_at(players)).order_by("id")
            held = set(waiting.select_for_update(no_key=True).values_list("id", flat=True))
            for player in players:
                lock_player(player)
            if _waiting_at(players) <= held or not tries_left:
                break
            transaction.set_rollback(True)  # lets go of the locks
    return held


def _waiting_at(players: Iterable[Player]) -> set[UUID]:
    return set(_waiting().filter(player__in=players).values_list("table_id", flat=True))


def _waiting() -> QuerySet[Wager]:
    return Wager.objects.filter(
        status=WagerStatus.OPEN, match__status=MatchStatus.WAITING, table__game=RUMMY.name
    )
