"""The lobby's pages: tiers, who waits and plays in each, and the pairs that are kept apart."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Count, Min
from django.http import Http404, HttpRequest

from casino.adminkit import rule_fields
from casino.adminkit.pages import Done, Page, admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.references import References, page_url
from casino.adminkit.slices import slice_of
from casino.players import operators
from casino.tables.admin.setup import ChooseGame, GameChoice, SettingsPage
from casino.tables.models import Table, Wager
from casino.tables.rummy import tickets, tiers
from casino.tables.rummy.actions import LOBBY
from casino.tables.rummy.models import Separation, Tier
from games.core.money import DECIMALS
from games.core.records import WagerStatus
from games.core.table import Status
from games.rummy.game import RUMMY


def _seats() -> Any:
    return Wager.objects.filter(status=WagerStatus.OPEN, table__tier_id__isnull=False)


@admin_page("rummy/", name="rummy_lobby")
class Lobby(Page):
    permission_required = "rummy.view_tier"
    template_name = "tables/rummy/tiers.html"
    title = "Rummy lobby"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        queues = tickets.waiting().values("tier").annotate(n=Count("*"), since=Min("created_at"))
        waiting = {queue["tier"]: queue for queue in queues}
        playing = dict(_seats().values_list("table__tier_id").annotate(Count("id")))
        rows = [
            (tier, waiting.get(tier.id), playing.get(tier.id, 0))
            for tier in Tier.objects.order_by("-is_open", "currency", "rules__entry_fee", "name")
        ]
        return super().get_context_data(rows=rows, **kwargs)


@admin_page("rummy/tier/<uuid:id>/change/", name="rummy_tier_change")
class TierPage(RecordPage):
    records = Tier.objects.all()
    parent = LOBBY
    template_name = "tables/rummy/tier.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        tier, refer = self.record, self.refer
        queue = tickets.waiting().filter(tier=tier).select_related("player__user")
        waiting = slice_of(self.request, "waiting", queue.order_by("created_at", "id"))
        for ticket in waiting.rows:
            ticket.who = refer.record(ticket.player)
        live = Table.objects.filter(tier_id=tier.id).exclude(status=Status.CLOSED).defer("snapshot")
        tables = slice_of(self.request, "tables", live.order_by("free_seats", "id"))
        seats = list(_seats().filter(table__in=tables.rows).select_related("player__user"))
        for table in tables.rows:
            table.link = refer.to(Table, table.id, table.name)
            table.who = [refer.record(seat.player) for seat in seats if seat.table_id == table.id]
        settings = [
            (one.label, one.shown(getattr(tier.settings, one.name), tier.currency))
            for one in rule_fields.settings_of(RUMMY.rules_type)
        ]
        return super().get_context_data(
            tier=tier, waiting=waiting, tables=tables, settings=settings, **kwargs
        )


class _CurrencyChoice(forms.Form):
    currency = GameChoice.base_fields["currency"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["currency"].help_text = "A tier keeps its currency and its settings for good."


@admin_page("rummy/tier/add/", name="rummy_tier_add")
class ChooseCurrency(ChooseGame):
    title = "New tier"
    parent = LOBBY
    form_class = _CurrencyChoice
    submit_label = "Next"
    leads_to = "admin:rummy_tier_create"
    made_before = Tier.objects.all()


@admin_page("rummy/tier/add/<slug:currency>/", name="rummy_tier_create")
class CreateTier(SettingsPage):
    game = RUMMY
    intro = "Tables for it open and retire by themselves. Its table settings never change."
    submit_label = "Create tier"
    parent = LOBBY

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        self.currency = kwargs["currency"]
        if self.currency not in DECIMALS:
            raise Http404("There is no such currency.")

    def get_title(self) -> str:
        return f"New tier in {self.currency}"

    def own_fields(self) -> dict[str, forms.Field]:
        options = rule_fields.settings_of(tiers.TierChanges)
        offers: dict[str, Any] = {"operators": operators.choices()}
        fields = {one.name: one.field(self.currency, offers.get(one.name)) for one in options}
        fields["operators"].required = False
        if not offers["operators"]:
            fields["operators"].widget = forms.MultipleHiddenInput()
        return fields

    def get_initial(self) -> dict[str, Any]:
        return tiers.options_of(Tier())

    def save(self, cleaned: Mapping[str, Any], settings: dict[str, Any]) -> Done:
        options = rule_fields.chosen_values(tiers.TierChanges, cleaned)
        tier = tiers.create(currency=self.currency, rules=settings, by=self.request.user, **options)
        return Done(f"Created {tier.name}.", page_url(Tier, tier.id))


@admin_page("rummy/apart/", name="rummy_apart")
class KeptApart(Page):
    permission_required = "rummy.view_tier"
    template_name = "tables/rummy/apart.html"
    title = "Kept apart"
    parent = LOBBY

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        every = Separation.objects.select_related("first__user", "second__user").order_by("-id")
        pairs, refer = slice_of(self.request, "pairs", every), References(self.request.user)
        for pair in pairs.rows:
            pair.who = [refer.record(pair.first), refer.record(pair.second)]
        return super().get_context_data(pairs=pairs, **kwargs)
