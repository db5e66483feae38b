"""The one page per player."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from casino.adminkit.lists import LAST_PAGE
from casino.adminkit.pages import admin_page
from casino.adminkit.templatetags.kit import words
from casino.players.admin.base import AboutPlayer, list_crumb
from casino.staff import approvals
from casino.staff.admin.links import record_link, record_url
from casino.staff.models import StaffLog
from casino.tables.models import Wager
from games.core.books import wallet
from games.core.records import WagerStatus
from ledger.models import Entry

ROWS = 12
WAGER_TONES: dict[str, str] = {WagerStatus.OPEN: "info", WagerStatus.WON: "good"}


@dataclass(frozen=True)
class Slice:
    """One screenful of a long list, with the addresses of its neighbours."""

    rows: list[Any]
    newer: str
    older: str


@admin_page("players/player/<uuid:id>/change/", name="player")
class ProfilePage(AboutPlayer):
    permission_required = "players.view_player"
    template_name = "players/player.html"

    def get_title(self) -> str:
        return str(self.player)

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return [list_crumb()]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        held = [one.currency for one in self.wallets]
        asked = self.request.GET.get("currency", "")
        currency = asked if asked in held else next(iter(held), "")
        return super().get_context_data(
            currency=currency,
            statement=self._statement(currency),
            play=self._play(),
            notes=self._slice("notes", self.player.notes.select_related("author").order_by("-id")),
            requests=self._requests(),
            suspension=self._suspension(),
            **kwargs,
        )

    def _statement(self, currency: str) -> Slice:
        entries = Entry.objects.filter(account__code=wallet(str(self.player.pk), currency).code)
        shown = self._slice("statement", entries.select_related("transaction").order_by("-number"))
        for entry in shown.rows:
            viewer, label = self.request.user, words(entry.kind)
            entry.link = record_link(viewer, "ledger.transaction", entry.transaction_id, label)
            entry.reference = _brief(entry.transaction.reference)
        return shown

    def _play(self) -> Slice:
        wagers = self.player.wagers.select_related("table", "deal").order_by("-placed_at", "-id")
        shown = self._slice("deals", wagers.defer("table__snapshot", "deal__cards"))
        for wager in shown.rows:
            wager.round = self._round(wager)
            wager.link = record_link(self.request.user, "tables.wager", wager.id, words(wager.spot))
            wager.tone = WAGER_TONES.get(wager.status, "")
        return shown

    def _round(self, wager: Wager) -> str:
        viewer = self.request.user
        if wager.deal:
            return record_link(viewer, "tables.deal", wager.deal_id, f"Deal {wager.deal.number}")
        return record_link(viewer, "tables.match", wager.match_id, "Match")

    def _requests(self) -> list[tuple[Any, str]]:
        """All are named, so that nobody asks for the same thing twice."""
        viewer = self.request.user
        waiting = approvals.pending().filter(subject_id=str(self.player.pk))
        open_to_viewer = set(waiting & approvals.visible_to(viewer))
        return [
            (one, record_url(viewer, "staff.approval", one.id) if one in open_to_viewer else "")
            for one in waiting.select_related("requested_by")
        ]

    def _suspension(self) -> StaffLog | None:
        if not self.player.suspended:
            return None
        entries = StaffLog.objects.filter(subject_id=str(self.player.pk), action="player_suspended")
        return entries.select_related("actor").order_by("at", "id").last()

    def _slice(self, name: str, rows: QuerySet) -> Slice:
        try:
            number = min(max(int(self.request.GET.get(name, 1)), 1), LAST_PAGE)
        except ValueError:
            number = 1
        found = list(rows[(number - 1) * ROWS : number * ROWS + 1])

        def address(page: int) -> str:
            query = self.request.GET.copy()
            query[name] = str(page)
            return f"?{query.urlencode()}#{name}"

        newer = address(number - 1) if number > 1 else ""
        return Slice(found[:ROWS], newer, address(number + 1) if len(found) > ROWS else "")


def _brief(reference: str) -> str:
    """Ids begin with the time, so it is their ends that tell them apart."""
    try:
        return f"…{UUID(reference).hex[-8:]}"
    except ValueError:
        return reference
