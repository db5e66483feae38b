"""Operators' files: their list, an upload, and what each came to."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from casino.adminkit.pages import Page, Parent, admin_page, telling_rejections
from casino.adminkit.slices import slice_of
from casino.jobs.uploads.pages import ChoicesPage, ErrorsPage, UploadPage, reading_context
from casino.operators.wallets.backlog import seamless_operators
from casino.operators.wallets.models import BREAKS, FindingKind
from casino.operators.wallets.reconciling import requests
from casino.operators.wallets.reconciling.reading import UNITS
from casino.operators.wallets.reconciling.requests import WALLET_FILES
from casino.operators.wallets.reconciling.running import MAY_RECONCILE, MAY_VIEW


@admin_page("reconciliations/", name="reconciliations")
class Reconciliations(Page):
    permission_required = MAY_VIEW
    title = "Operators' files"
    template_name = "operators/wallets/reconciliations.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        latest = requests.current().order_by("-id")
        return super().get_context_data(files=slice_of(self.request, "files", latest))


_LIST = Parent(Reconciliations.title, "reconciliations")


@admin_page("reconciliations/add/", name="upload_reconciliation")
class UploadWalletFile(UploadPage):
    kind = WALLET_FILES
    parent = _LIST
    title = "Reconcile an operator's file"
    intro = (
        "It needs a transaction_uuid, type, currency and amount for each line. If the operator "
        "calls them something else, you are asked once."
    )
    submit_label = "Reconcile"

    def get_choices(self) -> dict[str, Any]:
        operators = seamless_operators().values_list("code", "name")
        blank = ("", "Choose one")
        return {"operator": [blank, *operators], "unit": [blank, *UNITS.items()]}

    def get_initial(self) -> dict[str, Any]:
        return {"operator": self.request.GET.get("operator")}


@admin_page("reconciliations/<uuid:id>/", name="wallets_reconciliation_change")
class ReconciliationPage(Page):
    parent = _LIST
    permission_required = MAY_VIEW
    permission_to_post = MAY_RECONCILE
    template_name = "operators/wallets/reconciliation.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        origin = get_object_or_404(requests.current(), id=self.kwargs["id"])
        _, upload, job = requests.state_of(origin)
        found = origin.findings.order_by("id")
        sections = [
            (kind, count, kind in BREAKS, slice_of(self.request, kind, found.filter(kind=kind)))
            for kind in FindingKind
            if (count := origin.counts.get(kind))
        ]
        return super().get_context_data(
            **reading_context(upload, job),
            title=str(origin),
            origin=origin,
            unit=UNITS.get(origin.choices.get("unit")),
            sections=sections,
            errors_url=reverse("admin:reconciliation_errors", args=[origin.id]),
        )

    def post(self, request: HttpRequest, id: Any) -> HttpResponse:
        with telling_rejections(request):
            WALLET_FILES.discard(id, by=request.user)
        return redirect("admin:reconciliations")


@admin_page("reconciliations/<uuid:id>/errors/", name="reconciliation_errors")
class ReconciliationErrors(ErrorsPage):
    kind = WALLET_FILES


@admin_page("reconciliations/<uuid:id>/choices/", name="reconciliation_choices")
class ReconciliationChoices(ChoicesPage):
    kind = WALLET_FILES
    parent = _LIST
