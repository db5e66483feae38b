"""The cashiers' queue, and the page of one withdrawal."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import CharField, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Cast
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.timesince import timesince

from casino.adminkit.filters import Filter, equal, of_record, on_day
from casino.adminkit.lists import column, time_column
from casino.adminkit.pages import admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.templatetags.kit import badge, local, money, mono
from casino.payments import amendments, judging, late_payouts, second_person, withdrawals
from casino.payments.admin.lists import ReferenceAdmin
from casino.payments.models import OPEN, Payment, PaymentKind, WithdrawalRequest, WithdrawalStatus
from casino.players.cash import outflows
from casino.players.models import Player, Verification
from casino.players.operators import operator_filter
from casino.staff.models import StaffLog
from games.core.books import AccountKind
from games.core.story import in_words
from ledger import clock
from ledger.models import Account

_ANY = "any"
_STATUS = forms.ChoiceField(
    choices=[("", "Open"), *WithdrawalStatus.choices, (_ANY, "Any status")], required=False
)
_FIRST_APPROVAL = "large_withdrawal_requested"
_LABELS = {
    **{f"withdrawal_{status}": label for status, label in WithdrawalStatus.choices},
    withdrawals.RECALLED: "Recalled",
    late_payouts.PAID_LATE: "Paid after all",
    amendments.AMENDED: "Payment amended",
    _FIRST_APPROVAL: "First approved",
    "large_withdrawal_rejected": "Second approval refused",
}


def _next_step(request: WithdrawalRequest, *, is_held: bool) -> str:
    if is_held and request.status in withdrawals.FOLLOWS[WithdrawalStatus.REJECTED]:
        return "Wait for a manager"
    if withdrawals.first_approval(request):
        return "A second approval"
    steps: dict[str, str] = {
        WithdrawalStatus.REQUESTED: "Approve or reject",
        WithdrawalStatus.APPROVED: "Send",
        WithdrawalStatus.SENT: "The provider's answer",
    }
    return steps.get(request.status, "")


def _flags(row: Any) -> Iterator[tuple[str, str]]:
    if row.status not in OPEN:
        return
    player = row.player
    if player.status != "active":
        yield player.status.label, "bad"
    if player.verification != Verification.VERIFIED:
        yield "Not verified", "warn"
    if row.is_recalled:
        yield "Recalled", "bad"
    if row.in_debt:
        yield "In debt", "bad"
    if row.charged_back:
        yield "Has charged back", "warn"
    if row.status == WithdrawalStatus.REQUESTED and row.takes_two:
        yield "Takes two", "info"
    for obstacle in row.screened:
        yield in_words(obstacle.code), "bad"


@admin.register(WithdrawalRequest)
class WithdrawalAdmin(ReferenceAdmin):
    list_display = (
        time_column("Asked", "requested_at"),
        column("Player", lambda row: str(row.player)),
        column("Amount", lambda row: money(row.amount, row.currency)),
        column("Status", lambda row: badge(row.label, row.tone)),
        column("Next", lambda row: _next_step(row, is_held=bool(row.screened))),
        column("Waiting", lambda row: row.waited),
        column(
            "To know", lambda row: format_html_join(" ", "{}", ([badge(*f)] for f in _flags(row)))
        ),
    )
    list_select_related = ("player__user", "approval")
    ordering = ("requested_at", "id")
    search_fields = ("id", "player__user__folded_name__exact")
    search_help_text = "A username, an id or a provider's reference"
    filters = {
        "player": of_record(Player, equal("player"), "-requested_at"),
        "status": Filter(_STATUS, lambda status: Q() if status == _ANY else Q(status=status)),
        "operator": operator_filter("player__operator"),
        "day": on_day("requested_at"),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        rows: Any = super().get_queryset(request)
        if not any(request.GET.get(name) for name in ("status", "status__exact", "q")):
            rows = rows.filter(status__in=OPEN)
        accounts = Account.objects.filter(owner=Cast(OuterRef("player"), CharField()))
        payments = Payment.objects.filter(player=OuterRef("player"))
        return rows.with_payouts().annotate(
            in_debt=Exists(accounts.filter(kind=AccountKind.RECEIVABLE, balance__lt=0)),
            charged_back=Exists(payments.filter(kind=PaymentKind.CHARGEBACK)),
        )

    def prepare(self, rows: Sequence[Any]) -> None:
        now, waiting = clock.now(), {row.player for row in rows if row.status in OPEN}
        screened = {player: outflows.holds(player) for player in waiting}
        taking_two = second_person.needing_two(rows)
        for row in rows:
            row.waited = timesince(row.requested_at, now) if row.status in OPEN else ""
            row.takes_two = row.id in taking_two
            row.screened = screened.get(row.player, [])


@admin_page(
    "payments/withdrawalrequest/<uuid:id>/change/", name="payments_withdrawalrequest_change"
)
class RequestPage(RecordPage):
    records = WithdrawalRequest.objects.select_related("player__user", "provider", "approval")
    template_name = "payments/withdrawal.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        request, refer = self.record, self.refer
        facts = [
            ("Player", refer.record(request.player)),
            ("Amount", money(request.amount, request.currency)),
            ("Asked", local(request.requested_at)),
            ("Provider", request.provider and refer.record(request.provider)),
            ("Reference", request.reference),
            ("Payment", request.payment and refer.record(request.payment)),
            ("Id", mono(request.id)),
        ]
        unsent = request.status in withdrawals.FOLLOWS[WithdrawalStatus.REJECTED]
        return super().get_context_data(
            withdrawal=request,
            facts=[fact for fact in facts if fact[1]],
            obstacles=outflows.obstacles(request.player) if unsent else [],
            first=withdrawals.first_approval(request),
            needs_two=second_person.needs_two(request),
            history=self._history(request),
            **judging.evidence_for(request),
            **kwargs,
        )

    def _history(self, request: WithdrawalRequest) -> list[tuple[str, StaffLog, str]]:
        rows = StaffLog.objects.filter(subject_id=str(request.player_id)).select_related("actor")
        id = str(request.id)
        asked_for = list(
            rows.filter(after__terms__withdrawal=id).values_list("after__approval", flat=True)
        )
        own = Q(after__withdrawal=id) | Q(after__approval__in=asked_for)
        if request.payment_id:
            own |= Q(action=amendments.AMENDED, after__first=str(request.payment_id))
        steps = rows.filter(own)
        return [
            (label, row, "" if row.reason == id or row.action == _FIRST_APPROVAL else row.reason)
            for row in steps.order_by("at", "id")
            if (label := _LABELS.get(row.action))
        ]
