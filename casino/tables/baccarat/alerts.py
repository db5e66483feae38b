"""Dealers' tables that stand still."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db.models import OuterRef, Subquery

from casino.adminkit.alerts import Notice, alert, since
from casino.adminkit.references import page_url
from casino.tables.labels import labelled
from casino.tables.models import Event, Table
from games.baccarat.game import BACCARAT
from games.baccarat.state import rules_in_force
from games.core.table import Status

STILL_AFTER = timedelta(minutes=30)


@alert("Standing still", "warn", "tables.view_table", mail_text=True)
def table_standing_still(now: datetime) -> Iterator[Notice]:
    """Between deals. In the middle of one, it is a long deal."""
    for table, moved_at in last_moves():
        if now - moved_at >= STILL_AFTER and not table.state.play.deal_id:
            labelled([table])
            text = f"{table} is open, and no dealer has dealt there for {since(moved_at, now)}."
            yield Notice(text, page_url(Table, table.id))


def last_moves() -> list[tuple[Table, datetime]]:
    """Each open table that has a dealer, and the time of its last event."""
    last = Event.objects.filter(table=OuterRef("id"), version=OuterRef("version"))
    tables: Any = Table.objects.fixed().filter(game=BACCARAT.name, status=Status.OPEN)
    return [
        (table, table.moved_at)
        for table in tables.annotate(moved_at=Subquery(last.values("at"))).order_by("id")
        if not rules_in_force(table.state).automatic
    ]
