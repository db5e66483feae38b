"""The operators, and what each one has."""

from typing import Any

from django.contrib import admin
from django.db.models import F

from casino.adminkit.lists import RecordAdmin, column
from casino.adminkit.pages import admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.templatetags.kit import mono
from casino.operators.feed.models import Webhook
from casino.operators.operators_api import offers_to
from casino.operators.wallets.admin.movements import backlog_rows
from casino.players.models import Operator, Player
from casino.players.operators import several
from casino.tables.models import Wager
from casino.users.models import Token
from games.core.books import AccountKind
from ledger.models import Account


def _where_money_is(operator: Operator) -> str:
    return "In its own wallet (seamless)" if hasattr(operator, "wallet") else "Here, by transfer"


@admin.register(Operator)
class OperatorAdmin(RecordAdmin):
    list_before_template = "staff/list_buttons.html"
    list_display = ("name", "code", column("Its players' money", _where_money_is))
    list_select_related = ("wallet",)
    ordering = ("name",)
    search_fields = ("name", "code", "id")
    search_help_text = "A name, a code or an id"


@admin_page("players/operator/<uuid:id>/change/", name="players_operator_change")
class OperatorPage(RecordPage):
    records = Operator.objects.all()
    template_name = "operators/operator.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        code = self.record.code
        accounts = Account.objects.filter(owner=code, kind=AccountKind.TRANSFERS)
        return super().get_context_data(
            facts=[("Code", mono(code)), ("Its players' money", _where_money_is(self.record))],
            backlog=backlog_rows(code=code),
            our_address=self.request.build_absolute_uri(f"/hub88/{code}/"),
            lists=self.refer.lists(Player, Wager, **({"operator": code} if several() else {})),
            actions_on=self.record,
            operator=self.record,
            accounts=accounts.annotate(net_in=-F("balance")).order_by("currency"),
            tokens=Token.objects.live().filter(operator=code).select_related("user"),
            webhooks=Webhook.objects.filter(operator=code),
            offers=offers_to(code),
            **kwargs,
        )
