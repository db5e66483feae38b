"""Opening, pausing, resuming, closing and voiding tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404
from django.urls import reverse
from django.utils.http import urlencode
from msgspec.structs import replace

from casino.adminkit.pages import STATE, Done, InvalidForm, admin_page
from casino.adminkit.references import list_url, page_url
from casino.api.idempotency import KeyReused
from casino.staff.models import StaffLog
from casino.tables import execution, labels
from casino.tables.admin.glance import Glance
from casino.tables.admin.pages import (
    TABLES,
    CommandPage,
    reason_fields,
    table_crumb,
)
from casino.tables.models import Table, Wager
from games.core import commands
from games.core.refusals import Refused, Rejection
from ledger import clock

_PLAY_ON = "play_on"
_STATUS_CHANGES = ("table_open", "table_pause", "table_resume", "table_close")


@dataclass(frozen=True)
class Control:
    command: type[commands.Management]
    past_tense: str
    effect: str
    needs_reason: bool = True

    @property
    def label(self) -> str:
        return self.command.action.capitalize()

    @property
    def dangerous(self) -> bool:
        return self.command is commands.Void

    def url(self, table_ids: Iterable[UUID]) -> str:
        query = urlencode([("table", str(one)) for one in table_ids])
        return f"{reverse(f'admin:tables_table_{self.command.action}')}?{query}"


CONTROLS = (
    Control(commands.Open, "Opened", "Players can wager or take a seat at once.", False),
    Control(commands.Pause, "Paused", "The clock stops. Moves and new wagers are refused."),
    Control(commands.Resume, "Resumed", "Play goes on, with the time that was left.", False),
    Control(
        commands.Close,
        "Closing",
        "Waiting seats are refunded. The running deal or match finishes, then the table closes.",
    ),
    Control(
        commands.Void,
        "Voided play at",
        "The deal or match named here is called off and every stake goes back. If it ends before "
        "you confirm, nothing is voided: pause the table first to hold it. A void is final.",
    ),
)


class ControlPage(CommandPage):
    """For one table or many, named in the query string."""

    template_name = "tables/control.html"
    control: Control

    @cached_property
    def glances(self) -> list[Glance]:
        try:
            tables = Table.objects.filter(id__in=self.request.GET.getlist("table"))
        except ValidationError:
            raise Http404("That is not a table's id.") from None
        now = clock.now()
        return [Glance(table, now) for table in labels.labelled(tables.order_by("name", "id"))]

    @cached_property
    def last_changes(self) -> list[StaffLog | None]:
        """Who last opened, paused, resumed or closed each table, and why."""
        steps = StaffLog.objects.filter(action__in=_STATUS_CHANGES).order_by("-at", "-id")
        return [steps.filter(subject_id=str(one.table.id)).first() for one in self.glances]

    def get_title(self) -> str:
        count = len(self.glances)
        return self.control.label if count == 1 else f"{self.control.label} {count} tables"

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        only = [table_crumb(self.glances[0].table)] if len(self.glances) == 1 else []
        return [TABLES.crumb, *only]

    def get_state(self) -> object:
        """A table that was resumed and paused again is paused for another reason."""
        if self.control.command is commands.Void:
            return None  # it names its deal or match, which a pause may be holding for it
        return [change and change.id for change in self.last_changes]

    def get_subject(self) -> str:
        return str(self.glances[0].table) if len(self.glances) == 1 else "One of these tables"

    def get_form_class(self) -> type[forms.Form]:
        fields = reason_fields(required=self.control.needs_reason)
        fields["reason"].widget.attrs["autofocus"] = True
        fields |= {
            _target_field(glance.table): forms.CharField(
                required=False, widget=forms.HiddenInput, initial=glance.summary.running
            )
            for glance in self.glances
            if self.control.command is commands.Void
        }
        return type("ControlForm", (forms.Form,), fields)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        form, action = context["form"], self.control.command.action
        tables = [glance.table for glance in self.glances]
        in_play = Wager.objects.filter(table__in=tables).in_play()
        rows = [
            {
                "glance": glance,
                "change": change,
                "in_play": in_play.get(glance.table.id, {glance.table.currency: 0}),
                "possible": action in glance.legal_actions(self.actor),
                "target": self.control.dangerous and form[_target_field(glance.table)].value(),
            }
            for glance, change in zip(self.glances, self.last_changes, strict=True)
        ]
        return context | {"rows": rows}

    def submit(self, form: forms.Form) -> Done:
        """A transaction per table: one refusal undoes no other, and locks keep their order."""
        if not form.is_valid():
            self.refuse_stale(form)
            raise InvalidForm
        self.only_once(partial(self.refuse_stale, form), STATE)
        changed, notes = [], []
        for table in (glance.table for glance in self.glances):
            try:
                self.only_once(partial(self._command, table, form.cleaned_data), str(table.id))
                changed.append(str(table))
            except KeyReused:
                raise
            except Rejection as refusal:
                notes.append(f"{table} was left as it is. {refusal.detail}")
        level = messages.WARNING if notes else messages.SUCCESS
        if changed:
            notes.insert(0, f"{self.control.past_tense} {', '.join(changed)}.")
        one = len(self.glances) == 1
        url = page_url(Table, self.glances[0].table.id) if one else list_url(Table)
        return Done(" ".join(notes), url, level)

    def _command(self, table: Table, cleaned: dict[str, Any]) -> None:
        command = self.control.command(cleaned["reason"], note=cleaned["note"])
        if isinstance(command, commands.Void):
            if not (target := cleaned[_target_field(table)]):
                raise Refused("nothing_to_void", "Nothing was running when you chose it.")
            command = commands.Void(command.reason, target, note=command.note)
        execution.execute(table.id, command, actor=self.actor)


class _ClosePage(ControlPage):
    """Closing starts a paused table's clock, so the manager says what becomes of its play."""

    def get_form_class(self) -> type[forms.Form]:
        fields = {
            _target_field(glance.table): _held_play_field(glance)
            for glance in self.glances
            if glance.holds_play or _target_field(glance.table) in self.request.POST
        }
        order = {"field_order": list(fields)}
        return type("CloseForm", (super().get_form_class(),), fields | order)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        held = [glance.table for glance in self.glances if glance.holds_play]
        return super().get_context_data(held=held, **kwargs)

    def _command(self, table: Table, cleaned: dict[str, Any]) -> None:
        chosen = cleaned.get(_target_field(table))
        close = commands.Close(cleaned["reason"], note=cleaned["note"])
        if chosen == _PLAY_ON:
            close = replace(close, running=_PLAY_ON)
        elif chosen:
            close = replace(close, running="void", target=chosen)
        try:
            execution.execute(table.id, close, actor=self.actor)
        except Refused as refusal:
            if refusal.code != "match_paused":
                raise
            raise Refused(refusal.code, "It has just been paused. Choose Close again.") from None


def _held_play_field(glance: Glance) -> forms.Field:
    """The choice to void is the id of what was shown, so that nothing later is voided."""
    play = "match" if glance.summary.match_id else "deal"
    choices = [
        (glance.summary.running, f"Void the {play} and return every stake, then close"),
        (_PLAY_ON, f"Start the clock again and let the {play} finish, then close"),
    ]
    return forms.CharField(
        label=f"The paused {play} at {glance.table}",
        widget=forms.RadioSelect(choices=choices),
        error_messages={"required": f"Choose what becomes of this {play}."},
    )


def _target_field(table: Table) -> str:
    return f"target_{table.id}"


for _control in CONTROLS:
    _action = _control.command.action
    _base = _ClosePage if _control.command is commands.Close else ControlPage
    _page = type(f"{_control.label}Tables", (_base,), {"control": _control})
    admin_page(f"tables/table/{_action}/", name=f"tables_table_{_action}")(_page)
