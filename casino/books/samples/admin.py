"""The page on which an auditor draws a sample, and reads it."""

from collections import Counter
from typing import Any

from django import forms
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from casino import days
from casino.adminkit.pages import Page, admin_page, show_rejection
from casino.audit.admin.evidence import DaysForm
from casino.audit.samples.drawing import MOST_DEALS, Asked, KeptCheckpoint
from casino.audit.samples.tracing import DealVerdict, traces
from casino.books.samples import workbook
from casino.books.samples.rows import SampleRow
from casino.evidence.tree import head
from casino.jobs.admin import follow
from casino.jobs.requests import attachment
from games.core.refusals import Rejection

TONES = {DealVerdict.SOUND: "good", DealVerdict.UNPROVED: "warn", DealVerdict.FAULTY: "bad"}


class SampleForm(DaysForm):
    count = forms.IntegerField(label="Deals", min_value=1, max_value=MOST_DEALS, initial=25)
    seed = forms.CharField(
        label="Your seed",
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text="Any text that the house cannot have guessed, such as 20 throws of a die.",
    )
    checkpoint = forms.CharField(
        widget=forms.Textarea({"class": "mono"}),
        help_text="The latest, fixed before you type your seed. Or paste one that you have kept.",
    )


@admin_page("evidence/sample/", name="sample")
class SamplePage(Page):
    permission_required = workbook.PERMISSION
    template_name = "books/sample.html"
    title = "A sample, traced"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """A draw changes nothing, so its address can be kept and sent."""
        if request.GET:
            return self.answer(SampleForm(request.GET), wants_file=False)
        form = SampleForm()
        try:
            latest = head.latest()
        except Rejection as trouble:
            return self.show(form, problem=trouble.detail)
        form.initial["checkpoint"] = str(KeptCheckpoint(latest.origin, latest.size, latest.root))
        return self.show(form)

    def post(self, request: HttpRequest) -> HttpResponseBase:
        return self.answer(SampleForm(request.POST), wants_file=True)

    def answer(self, form: SampleForm, *, wants_file: bool) -> HttpResponseBase:
        try:
            if form.is_valid():
                asked = Asked(**form.cleaned_data)
                return self.file(asked) if wants_file else self.traced(form, asked)
        except Rejection as rejection:
            show_rejection(form, rejection)
        return self.show(form, problem=" ".join(map(str, form.non_field_errors())), status=400)

    def file(self, asked: Asked) -> HttpResponseBase:
        order = workbook.Order(asked, self.request.build_absolute_uri("/"))
        if draw := workbook.short_draw(asked):
            return attachment(workbook.file_of(draw, order.site))
        return follow(self.request, lambda: workbook.start(order, by=self.request.user))

    def traced(self, form: SampleForm, asked: Asked) -> HttpResponseBase:
        if not (draw := workbook.short_draw(asked)):
            return self.show(form, is_long=True)
        rows = [SampleRow(number, one) for number, one in enumerate(traces(draw), start=1)]
        counts = Counter(row.trace.verdict for row in rows)
        return self.show(
            form,
            draw=draw,
            rows=[(row, TONES[row.trace.verdict]) for row in rows],
            verdicts=[
                (one, counts[one], tone if counts[one] else "") for one, tone in TONES.items()
            ],
        )

    def show(self, form: SampleForm, status: int = 200, **context: Any) -> HttpResponseBase:
        shown = self.get_context_data(form=form, gaming_day=days.definition(), **context)
        return self.render_to_response(shown, status=status)
