"""The staff log, to read."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from casino.adminkit.filters import choice, equal, on_day, since_day, time_bound
from casino.adminkit.lists import RecordAdmin, column
from casino.adminkit.pages import admin_page
from casino.adminkit.quotes import Quote
from casino.adminkit.records import RecordPage
from casino.adminkit.references import References
from casino.adminkit.templatetags.kit import moment, words, zoned
from casino.staff import subjects
from casino.staff.admin.changes import Change, changes_of
from casino.staff.models import StaffLog

CHANGES_IN_LIST = 3
TEXT_IN_LIST = 60


def _subject_labels() -> dict[str, str]:
    return {kind: words(kind) for kind in sorted(subjects.KINDS)}


def _actor(entry: StaffLog) -> str:
    return str(entry.actor or "The system, or nobody signed in")


@admin.register(StaffLog)
class StaffLogAdmin(RecordAdmin):
    list_display = (
        "when",
        column("Who", _actor),
        column("What", lambda row: words(row.action)),
        column("About", lambda row: row.subject.link),
        "values",
        column("Why", lambda row: Truncator(row.reason).chars(TEXT_IN_LIST)),
    )
    filters = {
        "about": choice("subject", _subject_labels, equal("subject_type")),
        "day": on_day("at"),
        "since": since_day("at"),
        "at__gte": time_bound("at__gte", "from"),
        "at__lt": time_bound("at__lt", "before"),
    }
    sortable_by = ("when",)
    list_select_related = ("actor",)
    ordering = ("-at", "-id")
    search_fields = ("action",)
    search_help_text = "A username, an action or an id"

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        """Every paid Rummy ticket has a row, which would bury what staff did."""
        rows, asked = super().get_queryset(request), request.GET
        return rows if asked.get("about") or asked.get("q") else rows.exclude(subject_type="ticket")

    def matching(self, quote: Quote) -> Q:
        term = quote.text.lower()
        people = get_user_model().objects.filter(folded_name=term).values_list("pk", flat=True)
        ids = [*quote.ids, *people]
        about = Q(subject_id__in=[term, *map(str, ids)])
        return Q(action=term.replace(" ", "_")) | about | Q(actor__in=ids) | Q(id__in=ids)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        page = super().get_changelist_instance(request)
        entries = page.result_list = list(page.result_list)
        refer = References(request.user)
        for entry, subject in zip(entries, subjects.about(entries, refer), strict=True):
            entry.subject = subject
            entry.changes = changes_of(entry, subject.terms, refer)
        return page

    @admin.display(description=zoned("When"), ordering="at")
    def when(self, entry: StaffLog) -> str:
        return moment(entry.at)

    def values(self, entry: Any) -> str:
        shown = [change for change in entry.changes if not change.is_link]
        shown.sort(key=lambda change: change.before == change.after)
        lines = [(f"{change.label}:", _in_brief(change)) for change in shown[:CHANGES_IN_LIST]]
        if len(shown) > CHANGES_IN_LIST:
            lines.append((f"and {len(shown) - CHANGES_IN_LIST} more", ""))
        listed = format_html_join("", '<div><span class="muted">{}</span> {}</div>', lines)
        return format_html("<div>{}</div>", listed)


def _in_brief(change: Change) -> str:
    sides = dict.fromkeys(side for side in (change.before, change.after) if side)
    return " → ".join(Truncator(side).chars(TEXT_IN_LIST) for side in sides)


@admin_page("staff/stafflog/<uuid:id>/change/", name="staff_stafflog_change")
class EntryPage(RecordPage):
    records = StaffLog.objects.select_related("actor")
    template_name = "staff/log_entry.html"

    def get_title(self) -> str:
        return words(self.record.action)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        entry, refer = self.record, self.refer
        [subject] = subjects.about([entry], refer)
        changes = changes_of(entry, subject.terms, refer)
        return super().get_context_data(
            entry=entry, actor=_actor(entry), subject=subject, changes=changes, **kwargs
        )
