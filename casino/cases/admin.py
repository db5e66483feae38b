"""The managers' queue, and the page of one case."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from casino.adminkit.filters import Filter, choice, equal, of_record
from casino.adminkit.lists import RecordAdmin, column, time_column
from casino.adminkit.pages import admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.templatetags.kit import badge, local, mono
from casino.books.reports.cells import page_url as report_url
from casino.cases import casework
from casino.cases.models import Case, CaseKind, CaseStatus
from casino.payments import judging
from casino.payments.models import OPEN, Payment, WithdrawalRequest
from casino.players.cash.wallets import money_wallets_of
from casino.players.models import Player
from casino.players.operators import operator_filter
from casino.players.protection.exclusions import exclusion_of
from casino.tables.admin.deal_pages import DealPage
from casino.tables.labels import labelled
from casino.tables.models import Deal
from games.core.books import AccountKind
from ledger import clock
from ledger.models import Entry

_ANY = "any"
_STATUS = forms.ChoiceField(
    choices=[("", "Open or holding"), (CaseStatus.CLOSED, "Closed"), (_ANY, "Any status")],
    required=False,
)
_STEPS = {
    "case_opened": "Opened",
    "case_signs_added": "More signs found",
    "case_assigned": "Assigned",
    "case_linked": "A record linked",
    "case_note_added": "Note",
    "case_closed": "Closed",
    "case_answered_again": "Answered again",
    "case_released": "Withdrawals released",
}


def standing(case: Case, now: datetime) -> str:
    if case.awaits_release:
        return badge("Reported, holding", "info")
    if case.needs_new_answer:
        return badge("To answer again", "bad")
    if not case.is_open:
        told = case.as_its_player_sees_it()
        return badge("Remedy waits", "info") if told.is_open else badge(told.get_outcome_display())
    return badge("Overdue", "bad") if case.due_at < now else badge("Open", "warn")


@admin.register(Case)
class CaseAdmin(RecordAdmin):
    list_display = (
        column("Case", str),
        column("Status", lambda row: row.standing),
        time_column("Due", "due_at"),
        column("Player", lambda row: " to ".join(map(str, filter(None, (row.player, row.rival))))),
        column("About", lambda row: Truncator(row.text or " ".join(row.grounds)).chars(90)),
        column("Owner", lambda row: str(row.owner or "Nobody")),
    )
    list_select_related = ("player__user", "rival__user", "owner", "remedy")
    # What is open comes first, and the earliest due first, which puts the overdue at the top.
    ordering = ("-status", "due_at")
    printed_short = "id"
    search_fields = (
        "id",
        "player__user__id",
        "player__user__folded_name__exact",
        "rival__user__folded_name__exact",
        "owner__folded_name__exact",
    )
    search_help_text = "The username of a player or an owner, or a case's id"
    filters = {
        "player": of_record(Player, lambda id: Q(player=id) | Q(rival=id), "-opened_at"),
        "status": Filter(_STATUS, lambda one: Q() if one == _ANY else Q(status=one), ("-id",)),
        "kind": choice("kind", lambda: dict(CaseKind.choices), equal("kind")),
        "operator": operator_filter("player__operator"),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        rows: Any = super().get_queryset(request)
        widened = any(request.GET.get(name) for name in ("status", "status__exact", "q"))
        return rows if widened else rows.live()

    def prepare(self, rows: Sequence[Any]) -> None:
        now = clock.now()
        for row in rows:
            row.standing = standing(row, now)


@admin_page("cases/case/<uuid:id>/change/", name="cases_case_change")
class CasePage(RecordPage):
    """A complaint about a deal stands at the head of that deal's own page."""

    records = Case.objects.select_related("player__user", "rival__user", "owner", "remedy")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        case = self.record
        self.template_name, of_deal = "cases/case.html", {}
        if case.deal_id and self.refer.may_view(Deal):
            deal_page = DealPage()
            deal_page.setup(self.request, id=case.deal_id)
            self.template_name, of_deal = "cases/case_on_deal.html", deal_page.get_context_data()
            of_deal["deal_link"] = self.refer.to(Deal, case.deal_id, of_deal["title"])
        own = super().get_context_data(
            case=case,
            case_status=standing(case, clock.now()),
            case_facts=[fact for fact in self._facts() if fact[1]],
            history=[(_STEPS.get(row.action, row.action), row) for row in casework.history(case)],
            may_handle=self.request.user.has_perm(casework.HANDLE),
            nonce=secrets.token_urlsafe(),
            **self._linked(),
            **self._players(),
        )
        return of_deal | own

    def _facts(self) -> list[tuple[str, Any]]:
        case, refer = self.record.as_last_decided(), self.refer
        remedy, is_withheld = case.remedy, case.as_its_player_sees_it().is_open
        return [
            ("Loser" if case.rival else "Player", refer.record(case.player)),
            ("Winner", case.rival and refer.record(case.rival)),
            ("Owner", case.owner or "Nobody"),
            ("Opened", local(case.opened_at)),
            ("Due", local(case.due_at)),
            ("Closed", case.closed_by and f"{case.closed_by}, {local(case.closed_at)}"),
            ("Reason", case.reason),
            ("Answer, not shown" if is_withheld else "Answer", case.answer),
            ("Remedy", remedy and refer.to(type(remedy), remedy.id, f"{remedy}: {remedy.status}")),
            ("Id", mono(case.id)),
        ]

    def _linked(self) -> dict[str, Any]:
        case = self.record
        deals = Deal.objects.filter(id__in=case.deals).exclude(id=case.deal_id).order_by("id")
        linked = list(deals.select_related("table").defer("table__snapshot"))
        labelled([deal.table for deal in linked])
        theirs = Entry.objects.filter(
            transaction__in=case.transactions,
            account__kind__in=[AccountKind.WALLET, AccountKind.HELD],
            account__owner__in=[str(case.player_id), str(case.rival_id)],
        )
        # A payout leaves from the held account. All else is shown as the wallet saw it.
        theirs = theirs.filter(Q(account__kind=AccountKind.WALLET) | Q(kind="withdrawal_paid"))
        payments = Payment.objects.select_related("provider").in_bulk(case.transactions)
        moves = theirs.select_related("account", "transaction").order_by("at", "id")
        pair = f"player={case.player_id}&rival={case.rival_id}"
        return {
            "linked_deals": linked,
            "linked_moves": [(move, payments.get(move.transaction_id)) for move in moves],
            "pair_url": case.rival_id and report_url("pair-deals", pair),
        }

    def _players(self) -> dict[str, Any]:
        case, now = self.record, clock.now()
        people = list(filter(None, (case.player, case.rival)))
        waiting = WithdrawalRequest.objects.filter(player__in=people, status__in=OPEN)
        others = Case.objects.filter(Q(player__in=people) | Q(rival__in=people)).exclude(id=case.id)
        return {
            "people": [
                {
                    "player": one,
                    "exclusion": exclusion_of(one, now),
                    "wallets": [
                        (w, judging.totals(one, w.currency)) for w in money_wallets_of(one)
                    ],
                }
                for one in people
            ],
            "withdrawals": waiting.select_related("player__user").order_by("id"),
            "other_cases": others.order_by("-id")[: judging.LATEST],
        }
