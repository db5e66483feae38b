"""Finding a player."""

from typing import Any

from django.contrib import admin
from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import CharField, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Cast, JSONObject
from django.http import HttpRequest
from django.utils.html import format_html_join

from casino.adminkit.filters import choice
from casino.adminkit.lists import RecordAdmin
from casino.adminkit.templatetags.kit import badge, zoned
from casino.days import local_time
from casino.players.cash.wallets import unpaid_debts
from casino.players.models import Exclusion, Player, Verification
from casino.players.operators import operator_filter
from casino.players.records.details import latest_adult_birth
from games.core.books import AccountKind
from games.core.money import format_money
from ledger import clock
from ledger.models import Account

# Each is a flag on the list's rows.
STANDINGS = {
    "closed": ("Closed", ""),
    "erased": ("Erased", ""),
    "suspended": ("Suspended", "bad"),
    "under_age": ("Under age", "bad"),
    "rejected": ("Identity rejected", "bad"),
    "excluded": ("Excluded", "warn"),
    "in_debt": ("In debt", "warn"),
    "is_test": ("Test account", "info"),
}


def _standing_labels() -> dict[str, str]:
    return {flag: label for flag, (label, _) in STANDINGS.items()}


@admin.register(Player)
class PlayerAdmin(RecordAdmin):
    list_before_template = "staff/list_buttons.html"
    list_display = ("username", "shown_as", "status", "wallets", "registered")
    filters = {
        "status": choice("status", _standing_labels, lambda flag: Q(**{flag: True})),
        "operator": operator_filter("operator"),
    }
    sortable_by = ("username", "registered")
    list_select_related = ("user",)
    ordering = ("-user_id",)
    printed_short = "user_id"
    search_fields = (
        "user__folded_name",
        "user__id",
        "display_name",
        "=email",
        "=external_id",
    )
    search_help_text = "A name, an email address or an id"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        own = Q(owner=Cast(OuterRef("pk"), CharField()))
        wallets = Account.objects.filter(own, kind=AccountKind.WALLET).order_by("currency")
        balances = wallets.values(row=JSONObject(amount="balance", currency="currency"))
        players = super().get_queryset(request)
        return players.annotate(
            balances=ArraySubquery(balances),
            closed=Q(closed_at__isnull=False, erased_at=None),
            erased=Q(erased_at__isnull=False),
            under_age=Q(date_of_birth__gt=latest_adult_birth(clock.now())),
            rejected=Q(verification=Verification.REJECTED),
            excluded=Exists(Exclusion.objects.running(clock.now()).filter(player=OuterRef("pk"))),
            in_debt=Exists(unpaid_debts().filter(own)),
        )

    @admin.display(ordering="user__username")
    def username(self, player: Player) -> str:
        return str(player)

    def shown_as(self, player: Player) -> str:
        return player.shown_name

    def status(self, player: Player) -> str:
        shown = [look for flag, look in STANDINGS.items() if getattr(player, flag)]
        badges = [badge(*look) for look in shown or [("Active", "good")]]
        return format_html_join(" ", "{}", ((one,) for one in badges))

    def wallets(self, player: Any) -> str:
        return " · ".join(format_money(**balance) for balance in player.balances)

    @admin.display(description=zoned("Registered"), ordering="user_id")
    def registered(self, player: Player) -> str:
        return local_time(player.user.date_joined, "%Y-%m-%d %H:%M")
