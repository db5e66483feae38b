"""The providers, and what each holds for the house."""

from typing import Any

from django import forms
from django.contrib import admin

from casino.adminkit.forms import Form
from casino.adminkit.lists import RecordAdmin
from casino.adminkit.pages import Done, FormPage, admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.references import list_url
from casino.adminkit.templatetags.kit import money, mono
from casino.payments import providers
from casino.payments.models import Payment, Provider
from games.core.books import AccountKind
from ledger.models import Account

_BALANCES: dict[str, str] = {
    AccountKind.CLEARING: "Taken in, less payouts and fees",
    AccountKind.FEES: "Fees",
}


@admin.register(Provider)
class ProviderAdmin(RecordAdmin):
    list_before_template = "payments/add_provider.html"
    list_display = ("name", "code")
    ordering = ("code",)


@admin_page("payments/provider/<uuid:id>/change/", name="payments_provider_change")
class ProviderPage(RecordPage):
    records = Provider.objects.all()

    def get_title(self) -> str:
        return self.record.name

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        provider = self.record
        accounts = Account.objects.filter(owner=str(provider.id)).order_by("currency", "kind")
        balances = (
            (_BALANCES[one.kind], self.refer.to(Account, one.id, money(-one.balance, one.currency)))
            for one in accounts
        )
        return super().get_context_data(
            facts=[("Code", mono(provider.code)), ("Id", mono(provider.id)), *balances],
            lists=self.refer.lists(Payment, provider=provider.code),
            **kwargs,
        )


class ProviderForm(Form):
    name = forms.CharField(max_length=providers.LONGEST_NAME)
    code = forms.CharField(help_text="What the API calls it, like razorpay. It never changes.")


@admin_page("payments/provider/add/", name="add_provider")
class AddProviderPage(FormPage):
    permission_required = "payments.add_provider"
    form_class = ProviderForm
    title = "Add a provider"
    intro = (
        "It gets a clearing account and a fee account of its own, in each currency that it moves."
    )
    submit_label = "Add the provider"

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return [("Providers", list_url(Provider))]

    def perform(self, form: ProviderForm) -> Done:
        provider = providers.add_provider(by=self.request.user, **form.cleaned_data)
        return Done(f"Added {provider}.", list_url(Provider))
