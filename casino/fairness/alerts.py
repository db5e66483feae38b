"""Tables whose results or return have strayed from the odds."""

from collections.abc import Iterator
from datetime import datetime

from casino import days
from casino.adminkit.alerts import BAD_NEWS_SHOWN, Notice, alert, first
from casino.adminkit.references import page_url
from casino.fairness.models import Stray
from casino.tables.labels import labelled
from casino.tables.models import Table
from games.core.money import format_money


@alert("Against the odds", "bad", "ledger.view_entry", mail_text=True)
def table_against_the_odds(now: datetime) -> Iterator[Notice]:
    """The latest run of each table's measures. Not for dealers, whom it may be about."""
    recent = Stray.objects.filter(noticed_at__gt=now - BAD_NEWS_SHOWN)
    same = ("table_id", "measure", "currency")
    strays = list(first(recent.order_by(*same, "-id").distinct(*same).select_related("table")))
    labelled(one.table for one in strays)
    for one in strays:
        observed, expected = (
            format_money(figure, one.currency) if one.currency else f"{figure:,}"
            for figure in (one.observed, one.expected)
        )
        text = (
            f"{one.measure} at {one.table} came to {observed} in {one.deals:,} deals up to "
            f"{days.local_time(one.ended_at, days.TO_THE_MINUTE)}, where the odds give {expected}."
        )
        yield Notice(text, page_url(Table, one.table_id), key=one.id)
