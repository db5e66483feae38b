"""The list of statements, and what each one came to."""

from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count, F, Q, Sum
from django.db.models.lookups import Exact

from casino import days
from casino.adminkit.forms import Form, ReasonField
from casino.adminkit.names import as_uuid
from casino.adminkit.pages import Done, FormPage, Page, admin_page
from casino.adminkit.records import RecordPage
from casino.jobs.models import Upload
from casino.payments.models import Payment, PaymentKind
from casino.payments.statements import breaks
from casino.payments.statements.actions import EXPLAIN, STATEMENTS, BreakExplanation
from casino.payments.statements.breaks import MAY_EXPLAIN, MAY_VIEW
from casino.payments.statements.models import Statement, Trouble
from casino.payments.statements.withdrawing import SUBJECT
from games.core.story import counted

PAGE_ROWS = 100
RECENT_DAYS = 45


@admin_page("statements/", name="statements")
class Statements(Page):
    permission_required = MAY_VIEW
    title = STATEMENTS.title
    template_name = "payments/statements/list.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        unexplained = Count("breaks", filter=Q(breaks__closed_at=None, withdrawn_at=None))
        statements = Statement.objects.annotate(open=unexplained).select_related("provider", "by")
        in_order = statements.order_by(Exact(F("open"), 0).asc(), "-last_day", "-id")
        yesterday = days.today() - days.ONE_DAY
        recent = breaks.outstanding(yesterday - days.ONE_DAY * (RECENT_DAYS - 1), yesterday)
        return super().get_context_data(
            page=Paginator(in_order, PAGE_ROWS).get_page(self.request.GET.get("page")),
            due=[one for one in recent if one.unreconciled_days],
            recent_days=RECENT_DAYS,
            waiting=Upload.objects.kept().filter(purpose=SUBJECT, arguments__statement=None),
        )


class ExplainForm(Form):
    reason = ReasonField(label="Explanation", widget=forms.Textarea({"rows": 2}))


@admin_page("statements/<uuid:id>/", name="statements_statement_change")
class StatementPage(RecordPage, FormPage):
    records = Statement.objects.all()
    parent = STATEMENTS
    permission_to_post = MAY_EXPLAIN
    template_name = "payments/statements/statement.html"
    form_class = ExplainForm

    def get_state(self) -> object:
        """So that explaining all of its breaks closes none that came later."""
        return self.record.breaks.count()

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        found, matches = self.record.breaks.all(), self.record.matches.all()
        counts = dict(found.values_list("trouble").annotate(Count("id")))
        shows_matches = "matches" in self.request.GET
        rows: Any = (
            matches.with_payments().order_by("day", "id")
            if shows_matches
            else found.select_related("player__user", "closed_by").order_by(
                F("closed_at").desc(nulls_first=True), "trouble", "day", "id"
            )
        )
        payments = Payment.objects.filter(agreements__statement=self.record).as_amended()
        totals = payments.values_list("currency", "kind").annotate(
            Count("id"), Sum("booked_amount"), Sum("booked_fee")
        )
        return super().get_context_data(
            statement=self.record,
            matched=matches.count(),
            counts=[(trouble.label, counts.get(trouble, 0)) for trouble in Trouble],
            open=0 if self.record.withdrawn_at else found.open().count(),
            balances=sorted(self.record.closing_balances.items()),
            totals=[(code, PaymentKind(kind).label, *sums) for code, kind, *sums in sorted(totals)],
            shows_matches=shows_matches,
            page=Paginator(rows, PAGE_ROWS).get_page(self.request.GET.get("page")),
            chosen=self.request.POST.getlist("break"),
            **kwargs,
        )

    def perform(self, form: ExplainForm) -> Done:
        sent = self.request.POST
        chosen = [] if "all" in sent else [*map(UUID, filter(as_uuid, sent.getlist("break")))]
        given = BreakExplanation(form.cleaned_data["reason"], chosen, all_open="all" in sent)
        count = EXPLAIN.carry_out(self.record, given, self.request.user)
        return Done(f"Explained {counted(count, 'break')}.", self.request.path)
