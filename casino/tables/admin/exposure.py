"""The floor's exposure, live: what the running deal at each table could cost the house."""

from collections import Counter
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from casino.adminkit.pages import admin_page
from casino.tables.admin.glance import Glance
from casino.tables.admin.pages import TABLES, LivePage
from casino.tables.labels import labelled
from casino.tables.models import Table
from casino.tables.registry import all_games, takes_a_side
from games.core.table import Status
from ledger import clock


@admin_page("tables/exposure/", name="floor_exposure")
class FloorExposure(LivePage):
    permission_required = "tables.view_table"
    live_template = "tables/exposure_live.html"
    title = "Exposure"
    parent = TABLES

    @cached_property
    def tables(self) -> QuerySet[Table]:
        games = [name for name, game in all_games().items() if takes_a_side(game)]
        playing = Table.objects.fixed().filter(game__in=games).exclude(status=Status.CLOSED)
        return playing.order_by("name", "id")

    def revision(self) -> str:
        return repr(list(self.tables.values_list("id", "version", "deadline_failures")))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        now, totals = clock.now(), Counter[str]()
        glances = [Glance(table, now) for table in labelled(self.tables)]
        for glance in glances:
            totals.update({currency: one.wins for currency, one in glance.exposures.items()})
        return super().get_context_data(glances=glances, totals=sorted(totals.items()), **kwargs)
