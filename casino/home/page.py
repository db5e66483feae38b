"""The home page. A part that the user may not see is never worked out."""

from datetime import date
from typing import Any

from django.http import HttpRequest

from casino import days
from casino.audit.models import AuditRun
from casino.books.reports import overview
from casino.home.attention import alerts_for
from casino.home.menu import may_search
from casino.players.protection import floor_switch
from casino.tables.admin import links
from casino.tables.admin.glance import Glance
from casino.tables.labels import labelled
from casino.tables.models import Table
from games.core.money import decimals, major_units
from games.core.table import Status
from ledger import clock

TABLES_SHOWN = 12
FIGURES = {
    "turnover": "Turnover",
    "gross_revenue": "Gross gaming revenue",
    "commission": "Commission",
    "rake": "Rake",
}


def fill(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    user, now = request.user, clock.now()
    context |= {"title": "Home", "alerts": alerts_for(user, now), "may_search": may_search(request)}
    if user.has_perm("tables.manage_table"):
        context["floor_stop"] = floor_switch.current()
    if user.has_perm("ledger.view_entry"):
        context |= _takings(days.day_of(now), request.GET.get("currency", ""))
    if user.has_perm("ledger.view_entry") or user.has_perm("players.move_cash"):
        context["liability"] = overview.player_liability()
        context["has_tests"] = any(one.test for one in context["liability"])
    if user.has_perm("tables.view_table"):
        live = labelled(
            Table.objects.fixed().exclude(status=Status.CLOSED).order_by("name")[: TABLES_SHOWN + 1]
        )
        context["live_tables"] = [
            (Glance(table, now), links.table_links(user, table)) for table in live[:TABLES_SHOWN]
        ]
        context["more_tables"] = len(live) > TABLES_SHOWN
    if user.has_perm("audit.view_auditrun"):
        context["last_audit"] = AuditRun.objects.defer("findings").last_finished()
    return context


def _takings(today: date, wanted_currency: str) -> dict[str, Any]:
    series = overview.takings_by_day(today)
    figures = [
        (label, [(getattr(month[-1], name), currency) for currency, month in series.items()])
        for name, label in FIGURES.items()
    ]
    shown = {"today": today, "day_definition": days.definition(), "figures": figures}
    if not series:
        return shown
    currency = wanted_currency if wanted_currency in series else next(iter(series))
    return shown | {"currencies": list(series), "chart": _chart(series[currency], currency)}


def _chart(month: list[overview.Takings], currency: str) -> dict[str, Any]:
    """Bars are placed by floats. The amounts that people read are written from the integers."""
    unit = 10 ** decimals(currency)
    return {
        "currency": currency,
        "days": [f"{takings.day.day} {takings.day:%b}" for takings in month],
        "series": [
            {
                "label": FIGURES[name],
                "data": [getattr(takings, name) / unit for takings in month],
                "amounts": [major_units(getattr(takings, name), currency) for takings in month],
            }
            for name in ("turnover", "gross_revenue")
        ],
    }
