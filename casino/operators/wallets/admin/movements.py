"""The outbox, all other movements, and each one's page. None shows a session's token."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from casino.adminkit.alerts import since
from casino.adminkit.filters import choice, equal, of_record, on_day
from casino.adminkit.lists import RecordAdmin, RecordList, column, time_column
from casino.adminkit.pages import admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.templatetags.kit import badge, local, money, mono, words
from casino.operators.wallets.backlog import Backlog, backlogs, seamless_operators
from casino.players.models import Player
from casino.players.seamless.models import Movement, MovementKind, MovementState, Stake
from casino.staff import approvals
from casino.tables.models import Wager
from ledger import clock
from ledger.models import Transaction
from ledger.short_ids import quoted_as

_TONES: dict[str, str] = {
    MovementState.ASKING: "info",
    MovementState.IN_PLAY: "info",
    MovementState.WAITING: "warn",
    MovementState.DONE: "good",
}
_OUTBOX = f"state={MovementState.WAITING}"


def backlog_rows(**which: object) -> list[tuple[Backlog, str]]:
    """For operators/wallets/backlog.html."""
    now = clock.now()
    return [
        (one, badge(since(one.since, now), "bad" * one.is_late(now)) if one.since else "")
        for one in backlogs(**which)
    ]


def _state(movement: Movement) -> str:
    label = movement.get_state_display()
    if movement.state == MovementState.WAITING:
        label = f"Waiting for {since(movement.created_at, clock.now())}"
    return badge(label, _TONES.get(movement.state, ""))


def _name(player: Player) -> str:
    """As the operator knows them."""
    return player.external_id or str(player)


class _Movements(RecordList):
    def get_ordering(self, request: HttpRequest, queryset: QuerySet) -> list[Any]:
        if request.GET.get("state") == MovementState.WAITING:
            return ["created_at", "pk"]
        return ["-pk"]


@admin.register(Movement)
class MovementAdmin(RecordAdmin):
    list_before_template = "operators/wallets/list_head.html"
    list_display = (
        time_column("Made", "created_at"),
        column("Operator", lambda row: row.operator),
        column("Player", lambda row: _name(row.player)),
        column("Kind", lambda row: row.get_kind_display()),
        column("Amount", lambda row: money(row.amount, row.currency)),
        column("State", _state),
        column("Failed tries", lambda row: row.attempts or ""),
        column("Last answer", lambda row: row.outcome),
    )
    list_select_related = ("operator", "player__user")
    filters = {
        "player": of_record(Player, equal("player")),
        "operator": choice(
            "operator",
            lambda: dict(seamless_operators().values_list("code", "name")),
            equal("operator"),
        ),
        "kind": choice("kind", lambda: dict(MovementKind.choices), equal("kind")),
        "state": choice("state", lambda: dict(MovementState.choices), equal("state")),
        "day": on_day("created_at"),
    }
    search_fields = ("id", "round")
    search_help_text = "A movement's or a round's id"
    unread = ("token",)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[RecordList]:
        return _Movements

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        request.GET = request.GET or QueryDict(_OUTBOX)
        is_outbox = request.GET.get("state") == MovementState.WAITING
        shown = {"title": "Outbox" if is_outbox else "Movements", "backlog": backlog_rows()}
        return super().changelist_view(request, shown)


@admin_page("seamless/movement/<uuid:id>/change/", name="seamless_movement_change")
class MovementPage(RecordPage):
    records = Movement.objects.select_related("operator", "player__user").defer("token")
    template_name = "operators/wallets/movement.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        of_round = Movement.objects.filter(round=self.record.round).order_by("created_at", "id")
        staked = Stake.objects.filter(bet__round=self.record.round).values("wager_id")
        wagers = Wager.objects.filter(id__in=staked).order_by("id")
        id = str(self.record.id)
        posted = Transaction.objects.filter(quoted_as("reference", id), reference=id).order_by("id")
        return super().get_context_data(
            movement=self.record,
            status=_state(self.record),
            facts=list(self._facts()),
            actions_on=self.record,
            of_round=[(one, _state(one)) for one in of_round],
            wagers=[(one, self.refer.to(Wager, one.id, words(one.spot))) for one in wagers],
            posted=[(one, self.refer.to(Transaction, one.id, words(one.kind))) for one in posted],
            requests=approvals.pending_about(id, self.request.user),
            **kwargs,
        )

    def _facts(self) -> Iterator[tuple[str, object]]:
        movement = self.record
        yield "Amount", money(movement.amount, movement.currency)
        yield "Made", local(movement.created_at)
        yield "Operator", self.refer.record(movement.operator)
        yield "Player", self.refer.to(Player, movement.player_id, _name(movement.player))
        yield "Last answer", movement.outcome or "None yet"
        yield "Failed tries", movement.attempts
        yield "Round", mono(movement.round)
        if movement.state == MovementState.WAITING:
            yield "Next try", local(movement.due_at, "%Y-%m-%d %H:%M:%S %Z")
        elif movement.ended_at:
            yield "Ended", local(movement.ended_at)
