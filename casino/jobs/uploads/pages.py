"""The admin's side of a file: its upload, the choices that settle it, and all of its errors.

Subclass each page with a `kind`, and give it an address.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest
from msgspec import structs
from unfold.widgets import UnfoldAdminFileFieldWidget

from casino.adminkit.forms import Form
from casino.adminkit.pages import Done, FormPage, Page
from casino.adminkit.record_forms import RecordForm
from casino.adminkit.rule_fields import settings_of
from casino.jobs.models import Job, Upload
from casino.jobs.requests import attachment
from casino.jobs.sheets import findings, limits
from casino.jobs.sheets.choices import IGNORE, LONGEST_SETTING, SETTINGS
from casino.jobs.uploads.flow import Meanings, UploadKind
from casino.jobs.uploads.store import SentFile


class _OfKind(Page):
    kind: ClassVar[UploadKind]

    def get_permission_required(self) -> Sequence[str]:
        return [self.kind.permission]


class UploadPage(_OfKind, FormPage):
    def get_choices(self) -> dict[str, Any]:
        """By field, for those that are a list to choose from."""
        return {}

    def get_form(self, form_class: Any = None) -> RecordForm:
        form = RecordForm(self.kind.takes, choices=self.get_choices(), **self.get_form_kwargs())
        form.fields["file"] = forms.FileField(
            help_text=f"CSV or XLSX, of at most {limits.IN_WORDS}.",
            widget=UnfoldAdminFileFieldWidget({"accept": ".csv,.tsv,.txt,.xlsx"}),
        )
        form.order_fields([name for name, field in form.fields.items() if field.required])
        return form

    def perform(self, form: RecordForm) -> Done:
        sent = form.cleaned_data["file"]
        sent.seek(0)  # a transaction that met a deadlock is run again
        file = SentFile(sent.name, sent.read())
        kept = self.kind.upload(file=file, given=form.record(), by=self.request.user)
        return Done("", self.kind.page_of(kept.id))


class ChoicesForm(Form):
    """Has a field for each setting, and one for each of the file's headings and words."""

    def __init__(self, kind: UploadKind, upload: Upload, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.initial = structs.asdict(kind.choices_of(upload))
        for name, (label, help_text, options) in SETTINGS.items():
            shared: dict[str, Any] = {"label": label, "help_text": help_text, "required": False}
            self.fields[name] = (
                forms.ChoiceField(choices=[("", "As the file shows"), *options.items()], **shared)
                if options
                else forms.CharField(max_length=LONGEST_SETTING, **shared)
            )
        headings = found.headings if (found := findings.of(upload)) else []
        names = [(field.name, field.label) for field in kind.fields]
        self.words = {"columns": self._ask("column", headings, [(IGNORE, "Ignore it"), *names])}
        for one in kind.vocabularies:
            self.words[one.choice] = self._ask(one.column, one.words(upload), one.meanings)
        taken = {*SETTINGS, *self.words}
        own = [one for one in settings_of(kind.choices_type) if one.name not in taken]
        self.fields |= {one.name: one.field("") for one in own}
        self.own = [self[one.name] for one in own]

    def changes(self) -> dict[str, Any]:
        settings = (*SETTINGS, *(one.name for one in self.own))
        return {name: self.cleaned_data[name] for name in settings} | {
            choice: {one.label: one.data for one in fields if one.data not in (None, one.initial)}
            for choice, fields in self.words.items()
        }

    def _ask(self, prefix: str, words: Meanings, meanings: Meanings) -> list[forms.BoundField]:
        """Adds a field for what each of the file's words means."""
        for place, (word, meaning) in enumerate(words):
            self.fields[f"{prefix}_{place}"] = forms.ChoiceField(
                label=word, choices=[("", "Not known"), *meanings], initial=meaning, required=False
            )
        return [self[f"{prefix}_{place}"] for place in range(len(words))]


class ChoicesPage(_OfKind, FormPage):
    title = "How to read the file"
    template_name = "jobs/sheets/choices.html"
    submit_label = "Read it again"
    subject_name = "How the file is read"

    @cached_property
    def upload(self) -> Upload:
        return self.kind.find(self.kwargs["id"])

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return [*super().get_breadcrumbs(), (self.upload.name, self.kind.page_of(self.upload.id))]

    def get_state(self) -> object:
        return self.upload.arguments

    def get_form(self, form_class: Any = None) -> ChoicesForm:
        return ChoicesForm(self.kind, self.upload, **self.get_form_kwargs())

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(found=findings.of(self.upload), **kwargs)

    def perform(self, form: ChoicesForm) -> Done:
        self.kind.choose(self.upload.id, changes=form.changes(), by=self.request.user)
        return Done("", self.kind.page_of(self.upload.id))


class ErrorsPage(_OfKind):
    def get_permission_required(self) -> Sequence[str]:
        return [self.kind.permission_to_view]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return attachment(self.kind.errors(kwargs["id"]))


def reading_context(upload: Upload | None, job: Job | None) -> dict[str, Any]:
    """For jobs/sheets/progress.html and jobs/sheets/findings.html."""
    busy = bool(job and not job.finished_at)
    return {"upload": upload, "job": job, "busy": busy, "found": findings.of(upload)}
