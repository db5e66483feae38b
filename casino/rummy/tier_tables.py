"""A tier's tables open when none is free, are used again after a rest, and retire when idle."""

from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from casino.rummy.models import Tier
from casino.tables import execution
from casino.tables.models import Match, Table
from games.core.actors import SYSTEM
from games.core.commands import Close, Open
from games.core.table import Status
from games.rummy.game import RUMMY
from ledger import clock, sql
from ledger.identifiers import new_id
from ledger.short_ids import short_id

# Its last players read their result meanwhile.
REST = timedelta(seconds=30)
RETIRES_AFTER = timedelta(minutes=10)


def free_table(tier: Tier, seats: int, now: datetime) -> UUID | None:
    """Locks it. This never waits, so it may follow the players' locks.

    The oldest is taken, so that those of a rush fall idle.
    """
    rested = _idle(now - REST).filter(tier_id=tier.id, free_seats=seats).order_by("id")
    return _locked(rested).first()


def open_table(tier: Tier, seats: int) -> str:
    table = execution.create_table(
        name=f"{tier.name} · {short_id(new_id())}",
        game=RUMMY.name,
        currency=tier.currency,
        rules=tier.rules | {"seats": seats},
        actor=SYSTEM,
        tier=str(tier.id),
    )
    execution.execute(table.state.id, Open(), actor=SYSTEM)
    return table.state.id


def retire_idle_tables() -> None:
    idle = _idle(clock.now() - RETIRES_AFTER).filter(tier_id__isnull=False)
    for table_id in idle.values_list("id", flat=True):
        sql.atomically(partial(_retire, idle.filter(id=table_id)))


def _retire(table: QuerySet[Table]) -> None:
    for table_id in _locked(table):
        execution.execute(table_id, Close(), actor=SYSTEM)


def _idle(since: datetime) -> QuerySet[Table]:
    last = Match.objects.filter(table=OuterRef(OuterRef("id"))).order_by("-id").values("id")[:1]
    ended = Match.objects.filter(id=Subquery(last), ended_at__lte=since)
    return Table.objects.filter(Exists(ended), status=Status.OPEN, free_seats__gt=0)


def _locked(tables: QuerySet[Table]) -> QuerySet[Table, UUID]:
    return tables.select_for_update(skip_locked=True, no_key=True).values_list("id", flat=True)
