"""The pages on which a member of staff chooses their own mail."""

from copy import copy
from functools import cached_property
from typing import Any

import msgspec
from django import forms
from django.conf import settings
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from casino.adminkit.alerts import open_to
from casino.adminkit.forms import Form
from casino.adminkit.pages import Done, FormPage, Parent, admin_page
from casino.books.reports import scope
from casino.books.reports.catalogue import REPORTS
from casino.books.reports.definition import PERMISSION, Report
from casino.books.reports.files.anonymous import version_of
from casino.books.reports.filters import Filters
from casino.days import TO_THE_MINUTE, local_time
from casino.operations.mail import choices, reports
from casino.operations.models import ReportMailing


class MailPage(FormPage):
    request: Any
    template_name = "operations/mail/form.html"
    permission_required: Any = ()

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.CASINO_SENDS_MAIL, **kwargs)


class MailForm(Form):
    email = forms.CharField(label="Email address", max_length=254, required=False)
    alerts = forms.MultipleChoiceField(
        label="Alerts to mail",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="You are told when one is raised, and when it has cleared. No message names a "
        "player: the home page has the details.",
    )


@admin_page("access/mail/", name="mail")
class MyMail(MailPage):
    title = "My mail"
    template_name = "operations/mail/mine.html"
    form_class = MailForm
    subject_name = "Your mail"

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.request.user.email, "alerts": choices.alerts_of(self.request.user)}

    def get_state(self) -> object:
        return self.get_initial()

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        offered = sorted(open_to(self.request.user).values(), key=lambda one: one.title)
        form.fields["alerts"].choices = [(one.name, one.title) for one in offered]
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        user = self.request.user
        rows = [
            (one, _described(one), reports.due_at(one.first_day, one.every))
            for one in choices.reports_of(user)
        ]
        return super().get_context_data(rows=rows, problem=choices.problem_of(user), **kwargs)

    def perform(self, form: MailForm) -> Done:
        # A copy, since a refusal undoes the change of address.
        choices.change(by=copy(self.request.user), **form.cleaned_data)
        return Done("Saved.", self.request.path)


class ReportForm(Form):
    every = forms.ChoiceField(
        label="How often",
        choices=ReportMailing.Every.choices,
        help_text="It is sent when the gaming day, the week from Monday or the month is over.",
    )
    format = forms.ChoiceField(choices=[("xlsx", "XLSX"), ("csv", "CSV")])


@admin_page("reports/<slug:slug>/mail/", name="mail_report")
class MailReport(MailPage):
    """Its filters come in its address, from the report's page."""

    permission_required = PERMISSION
    title = "Mail it to me"
    form_class = ReportForm
    submit_label = "Mail it to me"

    @cached_property
    def report(self) -> Report:
        if self.kwargs["slug"] not in REPORTS:
            raise Http404
        return REPORTS[self.kwargs["slug"]]

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        own = (self.report.title, reverse("admin:report", args=[self.report.slug]))
        return [("Reports", reverse("admin:reports")), own]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        kept = version_of(self.report).columns
        left_out = ", ".join(one.label for one in self.report.columns if one not in kept)
        if self.report.confidential:
            self.intro = "This report is about suspicions, so you are mailed only a link to it."
        elif left_out:
            self.intro = f"Mail names no player, so the file leaves out these columns: {left_out}."
        if self.request.GET:
            self.intro += " It keeps the filters that you set."
        return super().get_context_data(needs_address=not self.request.user.email, **kwargs)

    def perform(self, form: ReportForm) -> Done:
        mailing = choices.add_report(
            report=self.report,
            filters=self.request.GET,
            every=form.cleaned_data["every"],
            extension=form.cleaned_data["format"],
            by=self.request.user,
        )
        first = local_time(reports.due_at(mailing.first_day, mailing.every), TO_THE_MINUTE)
        return Done(f"Saved. The next is due at {first}.", reverse("admin:mail"))


@admin_page("access/mail/reports/<uuid:id>/stop/", name="mail_report_stop")
class StopReport(MailPage):
    title = submit_label = "Stop mailing"
    form_class = Form
    parent = Parent(MyMail.title, "mail")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        mailing = get_object_or_404(ReportMailing, id=self.kwargs["id"], user=self.request.user)
        self.intro = f"{_described(mailing)}: {mailing.get_every_display().lower()}."
        return super().get_context_data(**kwargs)

    def perform(self, form: Form) -> Done:
        choices.stop_report(self.kwargs["id"], by=self.request.user)
        return Done("It will not be mailed again.", reverse("admin:mail"))


def _described(mailing: ReportMailing) -> str:
    """Its filters are named only for somebody who may still read it."""
    report, by_id = REPORTS.get(mailing.report), not mailing.user.has_perm(PERMISSION)
    filters = scope.describe(msgspec.convert(mailing.filters, Filters), by_id=by_id)
    said = (f"{label.lower()} {value}" for label, value in filters)
    return ", ".join([report.title if report else mailing.report, *said])
