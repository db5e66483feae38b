"""Tables that do not move on."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from casino.adminkit.alerts import Notice, alert, first, since
from casino.adminkit.references import page_url
from casino.tables import heartbeats
from casino.tables.heartbeats import Trouble
from casino.tables.labels import labelled
from casino.tables.models import Deal, Table, Wager
from games.core.money import format_monies
from games.core.records import DealStatus
from games.core.table import Status

# A healthy worker applies a deadline within a second or so.
OVERDUE_AFTER = timedelta(seconds=5)
LONG_DEAL = timedelta(minutes=30)
TROUBLE_SHOWN_FOR = timedelta(minutes=2)


@alert("Silent worker", "bad", "tables.view_table", mail_text=True)
def silent_worker(now: datetime) -> Iterator[Notice]:
    if not heartbeats.worker_is_alive():
        text = "No worker is running, so idle tables stand still. Tell whoever runs the server."
        yield Notice(text)


@alert("Late streams", "bad", "tables.view_table", mail_text=True)
def late_streams(now: datetime) -> Iterator[Notice]:
    if heartbeats.has_had(Trouble.LATENESS, now, within=TROUBLE_SHOWN_FOR):
        yield Notice(
            "Rummy moves have been reaching players over a second late, so their turns were "
            "started again. Tell whoever runs the server."
        )


@alert("Lobby full", "warn", "tables.view_table", mail_text=True)
def lobby_full(now: datetime) -> Iterator[Notice]:
    if heartbeats.has_had(Trouble.STRAIN, now, within=TROUBLE_SHOWN_FOR):
        yield Notice(
            "The site is near its limit, so the Rummy lobby has been turning players away. "
            "Tell whoever runs the server."
        )


@alert("Table stuck", "bad", "tables.view_table", mail_text=True)
def table_stuck(now: datetime) -> Iterator[Notice]:
    for table in labelled(first(Table.objects.filter(deadline_failures__gt=0).order_by("name"))):
        state = "was paused" if table.status == Status.PAUSED else "cannot move on"
        yield Notice(f"{table} {state} because its deadline fails.", page_url(Table, table.id))


@alert("Paused", "warn", "tables.view_table", mail_text=True)
def table_paused_with_money(now: datetime) -> Iterator[Notice]:
    """The lobby's too, which no list shows. One that its deadline paused is stuck instead."""
    paused = Table.objects.filter(status=Status.PAUSED, deadline_failures=0)
    held = Wager.objects.filter(table__in=paused).in_play()
    for table in labelled(first(Table.objects.filter(id__in=held).order_by("name"))):
        money = format_monies(held[table.id])
        text = f"{table} is paused, and its players wait with {money} in play."
        yield Notice(text, page_url(Table, table.id))


@alert("Overdue", "warn", "tables.view_table", mail_text=True)
def table_overdue(now: datetime) -> Iterator[Notice]:
    late = Table.objects.filter(deadline__lt=now - OVERDUE_AFTER, deadline_failures=0)
    for table in labelled(first(late.order_by("deadline"))):
        text = f"{table} should have moved on {since(table.deadline or now, now)} ago."
        yield Notice(text, page_url(Table, table.id))


@alert("Long deal", "warn", "tables.view_table", mail_text=True)
def long_deal(now: datetime) -> Iterator[Notice]:
    deals = Deal.objects.filter(status=DealStatus.RUNNING, started_at__lt=now - LONG_DEAL)
    resting = deals.filter(table__status="open", rules__contains={"dealing": "automatic"})
    deals = deals.exclude(id__in=resting.filter(rules__rest_after_deals__gte=1))
    for deal in first(deals.select_related("table").order_by("started_at")):
        text = f"Deal {deal.number} at {deal.table} has run for {since(deal.started_at, now)}."
        yield Notice(text, page_url(Table, deal.table_id))
