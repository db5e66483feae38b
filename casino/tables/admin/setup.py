"""Making a table, and changing its name or settings. The forms come from each game's rules."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from casino.adminkit import rule_fields
from casino.adminkit.pages import Done, Page, admin_page
from casino.adminkit.references import page_url
from casino.tables import execution, labels
from casino.tables.admin.pages import (
    TABLES,
    CommandPage,
    OneTablePage,
    reason_fields,
)
from casino.tables.models import Table
from casino.tables.registry import all_games, game_named
from games.core.codec import canonical
from games.core.commands import ChangeRules, Rename
from games.core.fields import MAX_TABLE_NAME
from games.core.game import Game
from games.core.money import DECIMALS, currency_name
from games.core.parsing import parse
from games.core.refusals import Refused, Rejection
from games.core.story import in_words

USUAL_CURRENCY = "INR"


def house_edges(game: Game, rules: Any) -> list[tuple[str, float]]:
    """Each spot's name and its edge in per cent."""
    edges = game.house_edge(rules).items()
    return [(in_words(spot), edge * 100) for spot, edge in edges]


def _proposals(game: Game, rules: Any) -> dict[str, Any]:
    """The values that a game advises for some settings, given the others."""
    return game.proposals(rules) if hasattr(game, "proposals") else {}


class GameChoice(forms.Form):
    game = forms.ChoiceField(choices=lambda: [(g.name, g.title) for g in all_games().values()])
    currency = forms.ChoiceField(
        choices=lambda: [(code, f"{code} · {currency_name(code)}") for code in DECIMALS],
        help_text="A table keeps its game and its currency for good.",
    )


@admin_page("tables/table/add/", name="tables_table_add")
class ChooseGame(Page):
    """Comes first, because the settings depend on the game and their amounts on the currency."""

    permission_required = "tables.manage_table"
    template_name = "tables/choose_game.html"
    title = "New table"
    parent = TABLES
    form_class: type[forms.Form] = GameChoice
    submit_label = "Continue"
    leads_to = "admin:tables_table_create"
    made_before: QuerySet = Table.objects.all()

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        latest = self.made_before.order_by("-id").values_list("currency", flat=True).first()
        form = self.form_class(request.GET or None, initial={"currency": latest or USUAL_CURRENCY})
        if form.is_valid():
            return redirect(self.leads_to, **form.cleaned_data)
        return super().get(request, form=form)


class SettingsPage(CommandPage):
    template_name = "tables/settings.html"

    game: Game
    currency: str

    def own_fields(self) -> dict[str, forms.Field]:
        """Those beside the game's settings."""
        raise NotImplementedError

    def save(self, cleaned: Mapping[str, Any], settings: dict[str, Any]) -> Done:
        raise NotImplementedError

    def get_form_class(self) -> type[forms.Form]:
        settings = rule_fields.settings_of(self.game.rules_type)
        fields = {setting.name: setting.field(self.currency) for setting in settings}
        return type("SettingsForm", (forms.Form,), self.own_fields() | fields)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "HX-Request" in request.headers:  # a field was edited: only the edges are wanted
            return render(request, "tables/edges.html", self.advice(self.get_form()))
        return super().post(request, *args, **kwargs)

    def perform(self, form: forms.Form) -> Done:
        settings = rule_fields.chosen_values(self.game.rules_type, form.cleaned_data)
        try:
            return self.save(form.cleaned_data, settings)
        except Rejection as rejection:
            raise rule_fields.in_form_words(rejection, form, self.currency) from None

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        return context | self.advice(self.get_form())

    def advice(self, form: forms.Form) -> dict[str, Any]:
        """No edges while a setting cannot be read. Those that would be refused have them."""
        form.is_valid()
        values = form.cleaned_data if form.is_bound else {f.name: f.initial for f in form}
        rules_type = self.game.rules_type
        try:
            rules = parse(rule_fields.chosen_values(rules_type, values), rules_type)
        except (KeyError, Rejection):
            return {"edges": None}
        proposed = _proposals(self.game, rules)
        return {
            "edges": house_edges(self.game, rules),
            "proposals": [
                (one.label, one.shown(proposed[one.name], self.currency))
                for one in rule_fields.settings_of(rules_type)
                if one.name in proposed
            ],
        }


@admin_page("tables/table/add/<slug:game>/<slug:currency>/", name="tables_table_create")
class CreateTable(SettingsPage):
    intro = "The table is made closed. Open it when you are ready."
    submit_label = "Create table"

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        if not GameChoice(kwargs).is_valid():
            raise Http404("There is no such game or currency.")
        self.game, self.currency = game_named(kwargs["game"]), kwargs["currency"]

    def get_title(self) -> str:
        return f"New {self.game.title} table in {self.currency}"

    def own_fields(self) -> dict[str, forms.Field]:
        return {"name": _name_field()}

    def get_initial(self) -> dict[str, Any]:
        return _proposals(self.game, self.game.rules_type())

    def save(self, cleaned: Mapping[str, Any], settings: dict[str, Any]) -> Done:
        labels.claim(cleaned["name"])
        made = execution.create_table(
            name=cleaned["name"],
            game=self.game.name,
            currency=self.currency,
            rules=settings,
            actor=self.actor,
        )
        return Done(f"Created {made.state.name}.", page_url(Table, made.state.id))


@admin_page("tables/table/<uuid:id>/rename/", name="tables_table_rename")
class RenameTable(OneTablePage, CommandPage):
    title = submit_label = "Rename"
    intro = "The name changes at once, on past deals and in reports too. Play goes on."

    def get_form_class(self) -> type[forms.Form]:
        seen = forms.CharField(widget=forms.HiddenInput, initial=self.table.name)
        fields = {"name": _name_field(self.table.name), "seen": seen}
        return type("RenameForm", (forms.Form,), fields | reason_fields(required=False))

    def perform(self, form: forms.Form) -> Done:
        cleaned, url = form.cleaned_data, page_url(Table, self.table.id)
        table = Table.objects.select_for_update(no_key=True).get(id=self.table.id)
        if cleaned["name"] == table.name:
            return Done("The name was not changed.", url, messages.INFO)
        if cleaned["seen"] != table.name:
            raise Refused(
                "name_changed",
                f"Somebody renamed this table {table.name} after you opened the page. "
                "Open it again to rename it.",
            )
        labels.claim(cleaned["name"], for_table=table.id)
        command = Rename(cleaned["reason"], name=cleaned["name"], note=cleaned["note"])
        execution.execute(table.id, command, actor=self.actor)
        return Done(f"Renamed {table.name} to {command.name}.", url)


@admin_page("tables/table/<uuid:id>/settings/", name="tables_table_settings")
class ChangeSettings(OneTablePage, SettingsPage):
    title = "Settings"
    intro = "Changes apply from the next shoe or match. Play that is under way keeps its settings."
    submit_label = "Save settings"

    def get_form_class(self) -> type[forms.Form]:
        self.game, self.currency = game_named(self.table.game), self.table.currency
        return super().get_form_class()

    def own_fields(self) -> dict[str, forms.Field]:
        seen = forms.CharField(widget=forms.HiddenInput)
        return reason_fields() | {"seen": seen}

    def get_initial(self) -> dict[str, Any]:
        return msgspec.to_builtins(self.table.state.rules) | {"seen": _digest(self.table)}

    def save(self, cleaned: Mapping[str, Any], settings: dict[str, Any]) -> Done:
        table = Table.objects.select_for_update(no_key=True).get(id=self.table.id)
        url = page_url(Table, table.id)
        if parse(settings, self.game.rules_type) == table.state.rules:
            return Done("No setting was changed.", url, messages.INFO)
        if cleaned["seen"] != _digest(table):
            raise Refused(
                "settings_changed",
                "Somebody changed these settings after you opened them. "
                "Open the page again to see theirs.",
            )
        command = ChangeRules(cleaned["reason"], settings, note=cleaned["note"])
        execution.execute(table.id, command, actor=self.actor)
        return Done("Saved. The settings apply from the next shoe or match.", url)


def _name_field(initial: str = "") -> forms.Field:
    return forms.CharField(
        max_length=MAX_TABLE_NAME,
        initial=initial,
        help_text="Players see this in the lobby. No other table may have it.",
        widget=forms.TextInput({"autofocus": True}),
    )


def _digest(table: Table) -> str:
    return sha256(canonical(msgspec.to_builtins(table.state.rules))).hexdigest()
