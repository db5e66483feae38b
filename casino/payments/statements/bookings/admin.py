"""A break's own page: the two sides, and what booking it would do."""

from functools import cached_property
from typing import Any

from casino.adminkit.pages import admin_page
from casino.adminkit.record_forms import RecordForm
from casino.adminkit.references import References, page_url
from casino.payments import amendments
from casino.payments.late_payouts import MAY_ASK
from casino.payments.statements.bookings import booking
from casino.payments.statements.bookings.actions import BOOK
from casino.payments.statements.bookings.plans import plan_for
from casino.payments.statements.breaks import MAY_VIEW
from casino.payments.statements.models import Statement
from casino.staff import approvals
from casino.staff.actions.pages import ActionPage
from games.core.refusals import Rejection
from ledger.models import Transaction


@admin_page("statements/breaks/<uuid:id>/", name="statements_break_change")
class BreakPage(ActionPage):
    action = BOOK

    def has_permission(self) -> bool:
        return self.request.user.has_perm(MAY_ASK if self.request.method == "POST" else MAY_VIEW)

    def get_title(self) -> str:
        return str(self.record)

    def get_template_names(self) -> list[str]:
        return ["payments/statements/break.html"]

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        standing = self.record.statements.standing().order_by("id")
        statement = standing.first() or self.record.first_seen_in
        return [super().get_breadcrumbs()[0], (str(statement), page_url(Statement, statement.id))]

    @cached_property
    def prospect(self) -> dict[str, Any]:
        """What booking would do, or why it cannot be done."""
        try:
            plan = plan_for(self.record, None)
        except Rejection as refusal:
            return {"needs_player": True} if refusal.attr == "player" else {"bar": refusal.detail}
        changes, cautions = booking.facts_of(self.record, plan), booking.cautions(self.record, plan)
        return {"changes": changes, "cautions": list(cautions)}

    def get_state(self) -> object:
        return super().get_state(), self.prospect.get("changes")

    def get_form(self, form_class: Any = None) -> RecordForm:
        form = super().get_form()
        if "needs_player" not in self.prospect:
            form.fields["player"].required = False
            form.fields["player"].widget = form.fields["player"].hidden_widget()
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        one, refer = self.record, References(self.request.user)
        may_follow = approvals.visible_to(self.request.user).filter(id=one.booking_id).exists()
        return super().get_context_data(
            booked=one.payment and amendments.booked(one.payment),
            player=one.player and refer.record(one.player),
            payment=one.payment and refer.record(one.payment),
            posted=refer.to(Transaction, one.booked_as, "its transaction"),
            request_url=may_follow and page_url(type(one.booking), one.booking_id),
            **self.prospect | kwargs,
        )
