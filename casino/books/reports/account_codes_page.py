"""The page on which finance gives its account codes."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.urls import reverse

from casino.adminkit.forms import Form
from casino.adminkit.pages import Done, FormPage, admin_page
from casino.books.chart import CHART, OF_PROVIDERS
from casino.books.reports import account_codes
from casino.books.reports.definition import PERMISSION
from casino.payments.models import Provider
from games.core.books import AccountKind
from ledger.models import Account


def _keys() -> Iterator[tuple[str, str]]:
    """Those that most books need, each with its label."""
    providers = list(Provider.objects.all())
    cleared = Account.objects.filter(kind=AccountKind.CLEARING).order_by("currency")
    currencies = list(cleared.values_list("currency", flat=True).distinct())
    for kind, heading in CHART.items():
        yield kind, heading.title
        if kind in OF_PROVIDERS:
            yield from ((f"{kind}:{one.code}", f"{heading.title}: {one}") for one in providers)
        if kind == AccountKind.BANK and len(currencies) > 1:
            yield from ((f"{kind}:{one}", f"Bank, in {one}") for one in currencies)


@admin_page("account-codes/", name="account_codes")
class AccountCodesPage(FormPage):
    permission_required = PERMISSION
    permission_to_post = account_codes.MAY_MAP
    template_name = "books/reports/account_codes.html"
    title = "Account codes"

    def get_initial(self) -> dict[str, Any]:
        return account_codes.mapped()

    def get_state(self) -> object:
        return account_codes.mapped()

    def get_form(self, form_class: Any = None) -> Form:
        labels = dict(_keys())
        form = Form(**self.get_form_kwargs())
        is_reader = not self.request.user.has_perm(account_codes.MAY_MAP)
        for key in dict.fromkeys([*labels, *form.initial]):
            hint = "As above" if ":" in key else CHART[key].path
            form.fields[key] = forms.CharField(
                label=labels.get(key, key),
                required=False,
                disabled=is_reader,
                widget=forms.TextInput({"placeholder": hint}),
            )
        return form

    def perform(self, form: Form) -> Done:
        account_codes.set_codes(codes=form.cleaned_data, by=self.request.user)
        return Done("Saved the account codes.", reverse("admin:report", args=["general-journal"]))
