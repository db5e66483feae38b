"""The page of an unconfirmed restore: what is lost, what to enter again, and its confirmation."""

from typing import Any

from django.db.models import F
from django.http import HttpResponse

from casino.adminkit.pages import admin_page
from casino.operations import actions
from casino.operations.mail import pages  # noqa: F401 (it registers them)
from casino.operations.rollbacks import going_back
from casino.operators.feed.models import Webhook
from casino.payments.models import OPEN, WithdrawalRequest
from casino.runtime.models import Rollback
from casino.staff.actions.pages import ActionPage
from casino.users.models import Token

_MOST_LISTED = 50


@admin_page("restore/", name="restore")
class RestorePage(ActionPage):
    action = actions.CONFIRM
    template_name = "operations/restore.html"

    def has_permission(self) -> bool:
        if self.request.method == "POST":
            return super().has_permission()
        return self.request.user.has_perm("runtime.view_rollback")

    def get_title(self) -> str:
        return "Restore"

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return []

    def form_invalid(self, form: Any) -> HttpResponse:
        """The page then shows every rollback up to now, so that is what its form confirms."""
        form.data = form.data.copy()
        form.data["through"] = form.initial["through"]
        return super().form_invalid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        # The form is made first, so that it never confirms more than the page shows.
        context, waiting = super().get_context_data(**kwargs), list(going_back.unconfirmed())
        unpaid = WithdrawalRequest.objects.filter(status__in=OPEN).select_related("player__user")
        likeliest_first = unpaid.order_by(F("approved_at").asc(nulls_last=True), "id")
        return context | {
            "waiting": waiting,
            "lost_since": waiting and going_back.lost_since(waiting),
            "earlier": Rollback.objects.exclude(confirmed_at=None).order_by("-id")[:_MOST_LISTED],
            "withdrawals": likeliest_first[:_MOST_LISTED],
            "withdrawal_count": unpaid.count(),
            "token_count": Token.objects.of_integrations().live().count(),
            "webhook_count": Webhook.objects.filter(enabled=True).count(),
        }


@admin_page("restore/withdrawal/<uuid:id>/", name="reenter_sending")
class SendingPage(ActionPage):
    action = actions.SENDING

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return [actions.RESTORE.crumb]
