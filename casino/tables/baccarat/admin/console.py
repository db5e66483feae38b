"""The dealer's console: one table, run from the keyboard."""

from collections.abc import Iterator
from datetime import timedelta
from functools import cached_property
from itertools import chain, repeat
from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from django.urls import reverse

from casino.adminkit.pages import Done, Parent, admin_page
from casino.staff.alerts import turned_down_since
from casino.tables import execution, labels
from casino.tables.admin.glance import Glance
from casino.tables.admin.links import Link
from casino.tables.admin.pages import CommandPage, LivePage, LiveTablePage
from casino.tables.baccarat.admin.typed_cards import cards_so_far, split_cards
from casino.tables.models import Table
from casino.tables.path.orders import TableNow
from games.baccarat import commands
from games.baccarat.game import BACCARAT
from games.baccarat.play.preview import preview
from games.baccarat.state import rules_in_force
from games.core.commands import Command
from games.core.refusals import Rejection
from ledger import clock

PERMISSION = "tables.deal_cards"
_NUMBER_KEYS = "123456789"
# A dealer seldom leaves the console for Home, which tells of it for longer.
_REJECTION_SHOWN = timedelta(minutes=30)
WITHOUT_CARDS: dict[str, type[Command]] = {
    command.action: command
    for command in (commands.OpenBetting, commands.CloseBetting, commands.NewShoe)
}


def table_links(user: Any, table: Table) -> Iterator[Link]:
    if user.has_perm(PERMISSION) and _has_dealer(table):
        yield Link("Dealer console", _console_url(table))


def _has_dealer(table: Table) -> bool:
    return not rules_in_force(table.state).automatic


def _console_url(table: Table) -> str:
    return reverse("admin:baccarat_console", args=[table.id])


@admin_page("dealer/", name="baccarat_consoles")
class ChooseTable(LivePage):
    permission_required = PERMISSION
    live_template = "tables/baccarat/consoles.html"
    title = "Dealer console"

    @cached_property
    def glances(self) -> list[Glance]:
        tables, now = Table.objects.filter(game=BACCARAT.name).order_by("id"), clock.now()
        return [Glance(table, now) for table in labels.labelled(filter(_has_dealer, tables))]

    def revision(self) -> str:
        return repr([(g.table.id, str(g.table), g.status_badge, g.activity) for g in self.glances])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """The oldest first, closed or not, so that no row or key moves when another table opens."""
        keys = chain(_NUMBER_KEYS, repeat(""))
        choices = list(zip(self.glances, keys, strict=False))
        return super().get_context_data(choices=choices, **kwargs)


class DealerForm(forms.Form):
    action = forms.ChoiceField(
        choices=[(action, action) for action in (*WITHOUT_CARDS, commands.EnterCards.action)],
        widget=forms.HiddenInput,
    )
    deal = forms.CharField(required=False, widget=forms.HiddenInput)
    cards = forms.CharField(required=False, widget=forms.HiddenInput)


@admin_page("dealer/<uuid:id>/", name="baccarat_console")
class Console(LiveTablePage, CommandPage):
    """Cards stay in the query string until they are confirmed, so a reload loses none."""

    permission_required = PERMISSION
    form_class = DealerForm
    live_template = "tables/baccarat/console_live.html"
    parent = Parent(ChooseTable.title, "baccarat_consoles")
    subject_name = "The deal or the shoe"

    def get_table(self) -> Table:
        table = get_object_or_404(Table, id=self.kwargs["id"], game=BACCARAT.name)
        # The dealer does not wait for a worker to close betting.
        if TableNow.of(table, clock.now()).overdue and not table.deadline_failures:
            execution.apply_deadline(table.id)
            return Table.objects.get(id=table.id)
        return table

    def revision(self) -> str:
        """Holds still while cards are typed, whatever else players add to the log."""
        if commands.EnterCards.action in self.glance.legal_actions(self.actor):
            return f"cards:{self.glance.summary.deal_id}"
        return super().revision()

    def get_state(self) -> object:
        """So that a key meant for one deal or shoe does nothing to the next."""
        board = self.glance.view(self.actor)
        return board.shoe and board.shoe.number, self.glance.table.deals.order_by("id").values_list(
            "id"
        ).last()

    def perform(self, form: DealerForm) -> Done:
        sent = form.cleaned_data
        if sent["action"] in WITHOUT_CARDS:
            command = WITHOUT_CARDS[sent["action"]]()
        else:
            command = commands.EnterCards(split_cards(sent["cards"]), sent["deal"])
        execution.execute(self.kwargs["id"], command, actor=self.actor)
        return Done("", self.request.path)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        legal = self.glance.legal_actions(self.actor)
        entry = self._entry() if commands.EnterCards.action in legal else {}
        new_shoe = commands.NewShoe.action in legal
        return super().get_context_data(
            legal=legal,
            turned_down=turned_down_since(
                self.glance.now - _REJECTION_SHOWN,
                requested_by=self.request.user,
                payload__table=str(self.glance.table.id),
            ),
            confirming_shoe=new_shoe and "new_shoe" in self.request.GET,
            **entry,
            **kwargs,
        )

    def _entry(self) -> dict[str, Any]:
        asked, state = self.request.GET, self.glance.table.state
        this_deal = asked.get("deal") == self.glance.summary.deal_id
        typed = asked.get("cards", "") if this_deal else ""
        reviewing = this_deal and "review" in asked
        cards = split_cards(typed) if reviewing else cards_so_far(typed)
        problem = None
        # The cards before a wrong one stay on the table.
        while True:
            try:
                hands = preview(state, commands.Preview(cards))
                break
            except Rejection as rejection:
                if not cards:
                    raise
                problem, cards = rejection.detail, cards[:-1]
        return {
            "typed": typed,
            "hands": hands,
            "problem": problem,
            "confirming_cards": reviewing and hands.complete and not problem,
        }
