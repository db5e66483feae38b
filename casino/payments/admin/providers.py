"""The providers, and what each holds for the house."""

from typing import Any

from django.contrib import admin

from casino.adminkit.lists import RecordAdmin
from casino.adminkit.pages import admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.templatetags.kit import mono
from casino.payments.balances import balances_of
from casino.payments.models import Payment, Provider
from ledger.models import Account

LATEST = 10


@admin.register(Provider)
class ProviderAdmin(RecordAdmin):
    list_before_template = "staff/list_buttons.html"
    list_display = ("name", "code")
    ordering = ("code",)


@admin_page("payments/provider/<uuid:id>/change/", name="payments_provider_change")
class ProviderPage(RecordPage):
    records = Provider.objects.all()
    template_name = "payments/provider.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        provider = self.record
        return super().get_context_data(
            facts=[("Code", mono(provider.code)), ("Id", mono(provider.id))],
            lists=[
                *self.refer.lists(Payment, provider=provider.code),
                *self.refer.lists(Account, q=provider.id),
            ],
            actions_on=provider,
            balances=balances_of(provider),
            payments=provider.payments.filter(player=None).order_by("-id")[:LATEST],
            **kwargs,
        )
