"""The event log. A payload and its salt reach a page only as `visibility` hands them over."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin

from casino.adminkit.filters import equal, of_record, on_day, one_of
from casino.adminkit.lists import column, page_asked_for, time_column
from casino.adminkit.names import names_of
from casino.adminkit.pages import admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.references import page_url
from casino.adminkit.templatetags.kit import moment, mono, zoned
from casino.adminkit.values import Values
from casino.tables import display_names, visibility
from casino.tables.actors import actor_for
from casino.tables.admin.crosslinks import AtTableAdmin, at_table, play_links
from casino.tables.labels import labelled
from casino.tables.models import Deal, Event, Match
from casino.tables.registry import all_games, game_named
from casino.tables.storage import event_store
from casino.tables.subjects import terms_of
from games.core import codec
from games.core.story import in_words
from ledger.models import Entry, Transaction

UNREAD = ("payload", "salt", "table__snapshot")


def event_types() -> list[str]:
    games = all_games().values()
    return sorted({event.type_name() for game in games for event in codec.event_types(game)})


@admin.register(Event)
class EventAdmin(AtTableAdmin):
    list_display = (
        column("Event", lambda event: in_words(event.type)),
        column("Table", lambda event: str(event.table)),
        column("Version", lambda event: event.version),
        time_column("Time", "at"),
    )
    list_select_related = ("table",)
    unread = UNREAD
    ordering = ("-at",)
    search_fields = ("id", "deal_id", "match_id")
    search_help_text = "An event's, deal's or match's id"
    filters = {
        "deal": of_record(Deal, equal("deal_id"), "version"),
        "match": of_record(Match, equal("match_id"), "version"),
        "table": at_table(equal("table"), "-version"),
        "type": one_of("type", event_types),
        "day": on_day("at"),
    }

    def get_list_display(self, request: Any) -> Sequence[Any]:
        if not request.user.has_perm("tables.audit_log"):
            return self.list_display
        return (*self.list_display, column("By", lambda event: event.actor_name))

    def prepare(self, rows: Sequence[Any]) -> None:
        super().prepare(rows)
        names = names_of(event.actor_id for event in rows)
        for event in rows:
            event.actor_name = names.get(str(event.actor_id), "The system")


@admin_page("tables/event/<uuid:id>/change/", name="tables_event_change")
class EventPage(RecordPage):
    records = Event.objects.select_related("table").defer(*UNREAD)
    template_name = "tables/disputes/event.html"

    def get_title(self) -> str:
        return in_words(self.record.type)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        row, refer = self.record, self.refer
        labelled([row.table])
        game = game_named(row.table.game)
        [stored] = event_store.load(Event.objects.filter(id=row.id))
        whole, ended = stored.decode(game), visibility.ended_deals([stored])
        seen = visibility.visible_event(game, stored, whole, actor_for(self.request.user), ended)
        page = page_asked_for(self.request)
        facts = [
            ("Id", mono(row.id)),
            ("Table", refer.record(row.table)),
            ("Version", row.version),
            *play_links(refer, row.deal_id, row.match_id),
            (zoned("Time"), moment(row.at)),
        ]
        audited = seen if isinstance(seen, visibility.AuditedEvent) else None
        if audited:
            facts.append(("By", names_of([audited.actor]).get(str(audited.actor), "The system")))
        values = Values(terms_of(row.table), refer, page)
        moved_money = Transaction.objects.filter(cause=row.id).exists()
        return super().get_context_data(
            facts=facts,
            values=values.html(display_names.named_record(seen.data)),
            more=values.more,
            is_empty=not seen.data.__struct_fields__,
            page=page,
            partly_hidden=seen.data != whole,
            audited=audited,
            lists=[
                *self.neighbours(),
                *(refer.lists(Transaction, Entry, event=row.id) if moved_money else ()),
            ],
            **kwargs,
        )

    def neighbours(self) -> list[tuple[str, str]]:
        version = self.record.version
        titles = {version - 1: "Previous event", version + 1: "Next event"}
        events = Event.objects.filter(table=self.record.table_id, version__in=titles)
        found = events.order_by("version").values_list("version", "id")
        return [(titles[version], page_url(Event, id)) for version, id in found]
