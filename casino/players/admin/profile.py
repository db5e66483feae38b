"""The one page per player."""

from typing import Any

from casino.adminkit.pages import admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.slices import Slice, slice_of
from casino.adminkit.templatetags.kit import words
from casino.players import sections
from casino.players.actions.resource import PLAYERS, overview
from casino.staff import approvals
from casino.staff.models import StaffLog
from games.core.books import wallet
from ledger.models import Entry, Transaction


@admin_page("players/player/<uuid:id>/change/", name="players_player_change")
class ProfilePage(RecordPage):
    records = PLAYERS.records
    template_name = "players/player.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        about = overview(self.record)
        held = [one.currency for one in about["wallets"]]
        asked = self.request.GET.get("currency", "")
        currency = asked if asked in held else next(iter(held), "")
        notes = self.record.notes.select_related("author").order_by("-id")
        return super().get_context_data(
            player=self.record,
            **about,
            currency=currency,
            statement=self._statement(currency),
            sections=sections.drawn_for(self.request, self.record),
            notes=slice_of(self.request, "notes", notes),
            requests=approvals.pending_about(self.record.pk, self.request.user),
            suspension=self._suspension(),
            **kwargs,
        )

    def _statement(self, currency: str) -> Slice:
        entries = Entry.objects.filter(account__code=wallet(str(self.record.pk), currency).code)
        latest = entries.select_related("transaction").order_by("-number")
        shown = slice_of(self.request, "statement", latest)
        for entry in shown.rows:
            entry.link = self.refer.to(Transaction, entry.transaction_id, words(entry.kind))
        return shown

    def _suspension(self) -> StaffLog | None:
        if not self.record.suspended:
            return None
        entries = StaffLog.objects.filter(subject_id=str(self.record.pk), action="player_suspended")
        return entries.select_related("actor").order_by("at", "id").last()
