"""A statement's upload, and saying how to read it when it cannot be read as it is."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from casino.adminkit.names import as_uuid
from casino.adminkit.pages import Page, admin_page
from casino.adminkit.references import page_url
from casino.jobs.uploads import store
from casino.jobs.uploads.pages import ChoicesPage, ErrorsPage, UploadPage, reading_context
from casino.payments.models import Provider
from casino.payments.statements.actions import STATEMENTS
from casino.payments.statements.lines import Period
from casino.payments.statements.models import Statement
from casino.payments.statements.requests import STATEMENT_FILES, arguments_of


@admin_page("statements/add/", name="upload_statement")
class UploadStatement(UploadPage):
    parent = STATEMENTS
    kind = STATEMENT_FILES
    title = "Reconcile a statement"
    intro = (
        "Reports of Stripe, PayPal, Adyen, Razorpay and Skrill are read as downloaded. Any other "
        "needs a reference, type, amount, currency and date for each line. If the provider calls "
        "them something else, you are asked once."
    )
    submit_label = "Reconcile"

    def get_choices(self) -> dict[str, Any]:
        return {"provider": [("", "Choose one"), *Provider.objects.values_list("id", "name")]}

    @cached_property
    def replaced(self) -> Statement | None:
        id = as_uuid(self.request.GET.get("replaces", ""))
        return get_object_or_404(Statement, id=id) if id else None

    def get_title(self) -> str:
        return f"Replace {self.replaced}" if self.replaced else self.title

    def get_initial(self) -> dict[str, Any]:
        if old := self.replaced:
            days = {"first_day": old.first_day, "last_day": old.last_day}
            return {"provider": old.provider_id, "replaces": old.id, **days}
        return {name: self.request.GET.get(name) for name in Period._fields}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if self.replaced:
            self.intro = f"{self.replaced.file_name} is withdrawn once this file has been read."
        return super().get_context_data(**kwargs)


@admin_page("statements/uploads/<uuid:id>/", name="statement_upload")
class StatementUploadPage(Page):
    parent = STATEMENTS
    permission_required = STATEMENT_FILES.permission
    template_name = "payments/statements/upload.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # The job first: once it is over, the upload holds its result.
        job = store.latest_job(kwargs["id"], STATEMENT_FILES.job)
        upload = STATEMENT_FILES.find(kwargs["id"])
        if statement := arguments_of(upload).statement:
            return redirect(page_url(Statement, statement))
        errors_url = reverse("admin:statement_errors", args=[upload.id])
        context = reading_context(upload, job) | {"title": upload.name, "errors_url": errors_url}
        return self.render_to_response(self.get_context_data(**context))

    def post(self, request: HttpRequest, id: Any) -> HttpResponse:
        if "discard" in request.POST:
            STATEMENT_FILES.discard(id, by=request.user)
        return redirect("admin:statements")


@admin_page("statements/uploads/<uuid:id>/errors/", name="statement_errors")
class StatementErrors(ErrorsPage):
    kind = STATEMENT_FILES


@admin_page("statements/uploads/<uuid:id>/choices/", name="statement_choices")
class StatementChoices(ChoicesPage):
    parent = STATEMENTS
    kind = STATEMENT_FILES
    intro = "This is remembered for the provider's next statements."
