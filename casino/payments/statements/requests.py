"""An uploaded statement, which a worker reads and compares."""

from datetime import date
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django import forms
from django.contrib.auth import get_user_model
from django.db import transaction
from msgspec import Meta, Struct
from msgspec.structs import replace

from casino.adminkit.names import as_uuid
from casino.adminkit.record_forms import look
from casino.jobs.kinds import Progress
from casino.jobs.models import Upload
from casino.jobs.sheets import findings
from casino.jobs.uploads import store
from casino.jobs.uploads.flow import UploadKind, Vocabulary
from casino.jobs.uploads.store import SentFile
from casino.payments.models import Provider
from casino.payments.providers import find_provider
from casino.payments.statements import reconciling, withdrawing
from casino.payments.statements.files import words
from casino.payments.statements.files.layouts import FIELDS, Layout, SlipDays
from casino.payments.statements.files.reading import read
from casino.payments.statements.lines import Period
from casino.payments.statements.models import LineStatus
from casino.payments.statements.withdrawing import MAY_RECONCILE, SUBJECT
from games.core.refusals import Refused


class NewStatement(Struct, frozen=True, kw_only=True):
    """`provider` is its code or its id.

    With `review`, the file waits for its choices, even if it can be read as it is. The statement
    that it `replaces` is withdrawn once this one is compared.
    """

    provider: Annotated[str, Meta(min_length=1, max_length=40)]
    first_day: Annotated[date, look(help="The gaming days that the statement covers.")]
    last_day: date
    slip_days: SlipDays | None = None
    afresh: Annotated[bool, Meta(title="Forget how this provider's files were read")] = False
    review: Annotated[bool, Meta(title="Let me say how to read it first")] = False
    replaces: Annotated[UUID | None, look(widget=forms.HiddenInput)] = None


class Arguments(Struct, frozen=True):
    """An upload's. The worker adds the file's words, or the `statement` that it made."""

    provider: UUID
    first_day: date
    last_day: date
    layout: Layout
    by: UUID
    types: list[tuple[str, str]] = []
    statuses: list[tuple[str, str]] = []
    statement: UUID | None = None
    review: bool = False
    replaces: UUID | None = None


def arguments_of(upload: Upload) -> Arguments:
    return msgspec.convert(upload.arguments, Arguments)


def _begin(id: UUID, file: SentFile, given: NewStatement, by: Any) -> Arguments:
    by_id = as_uuid(given.provider) and Provider.objects.filter(id=given.provider).first()
    provider = by_id or find_provider(given.provider)
    reconciling.check_period(Period(provider, given.first_day, given.last_day))
    earlier = Layout() if given.afresh else reconciling.layout_of(provider)
    layout = Layout(slip_days=given.slip_days).over(earlier)
    withdrawing.to_replace(given.replaces)
    asked = Arguments(provider.id, given.first_day, given.last_day, layout, by.pk)
    return replace(asked, review=given.review, replaces=given.replaces)


def _revise(upload: Upload, layout: Layout, by: Any) -> Arguments:
    # The job first: once it is over, the upload holds its result.
    job = store.latest_job(upload.id, STATEMENT_FILES.job)
    arguments = arguments_of(store.get(upload.id))
    if arguments.statement or (job and not job.finished_at):
        raise Refused("statement_moved_on", "This file is being read, or has been reconciled.")
    return replace(arguments, layout=layout, by=by.pk, review=False)


def _reconcile(id: UUID, progress: Progress) -> None:
    upload = store.get(id)
    if (asked := arguments_of(upload)).statement:  # its worker died after the commit
        return
    with transaction.atomic():
        outcome = _outcome(upload, asked, progress)
        kept = Upload.objects.filter(id=id)
        if outcome.statement:
            done = replace(asked, statement=outcome.statement.id)
            kept.update(content=b"", arguments=msgspec.to_builtins(done))
        else:
            types, statuses = outcome.reading.types.items(), outcome.reading.statuses.items()
            met = replace(asked, types=[*types], statuses=[*statuses])
            kept.update(arguments=msgspec.to_builtins(met))
            findings.keep(upload, outcome.reading.sheet)


def _outcome(upload: Upload, asked: Arguments, progress: Progress) -> reconciling.Outcome:
    content = store.content_of(upload.id)
    if asked.review:
        return reconciling.Outcome(read(content, asked.layout, progress))
    return reconciling.reconcile(
        period=Period(Provider.objects.get(id=asked.provider), asked.first_day, asked.last_day),
        name=upload.name,
        content=content,
        layout=asked.layout,
        by=get_user_model().objects.get(pk=asked.by),
        replaces=withdrawing.to_replace(asked.replaces),
        progress=progress,
    )


STATEMENT_FILES: UploadKind = UploadKind(
    purpose=SUBJECT,
    permission=MAY_RECONCILE,
    permission_to_view=MAY_RECONCILE,
    page="statement_upload",
    fields=FIELDS,
    takes=NewStatement,
    begin=_begin,
    read=_reconcile,
    job_name="reconcile",
    verb="Reconcile",
    choices_type=Layout,
    vocabularies=(
        Vocabulary("type", "types", [*words.TYPES.items()], lambda one: arguments_of(one).types),
        Vocabulary(
            "status", "statuses", LineStatus.choices, lambda one: arguments_of(one).statuses
        ),
    ),
    choices_of=lambda upload: arguments_of(upload).layout,
    revise=_revise,
)
