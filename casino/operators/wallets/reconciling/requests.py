"""An operator's uploaded file, which a worker reads and compares."""

from enum import StrEnum
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
from msgspec import Struct

from casino.jobs.kinds import Progress
from casino.jobs.models import Job, Upload
from casino.jobs.sheets import findings
from casino.jobs.uploads import store
from casino.jobs.uploads.flow import Meanings, UploadKind, Vocabulary
from casino.jobs.uploads.store import SentFile
from casino.operators.wallets.models import Reconciliation
from casino.operators.wallets.reconciling import reading, running
from casino.operators.wallets.reconciling.reading import WalletChoices
from casino.operators.wallets.reconciling.running import NewReconciliation
from games.core.refusals import Refused


class ReconciliationStage(StrEnum):
    READING = "reading"
    FAULTY = "faulty"
    COMPARED = "compared"


class ReconciliationState(NamedTuple):
    stage: ReconciliationStage
    upload: Upload | None = None
    job: Job | None = None


class _Arguments(Struct, frozen=True):
    """An upload's. The worker adds the file's `words`, by column."""

    choices: WalletChoices
    words: dict[str, dict[str, str]] = {}


def current() -> QuerySet[Reconciliation]:
    """One that was never compared goes when its file does."""
    kept = Q(compared_at__isnull=False) | Q(id__in=Upload.objects.kept().values("id"))
    return Reconciliation.objects.filter(kept).select_related("operator", "uploaded_by")


def state_of(origin: Reconciliation) -> ReconciliationState:
    """Reads it again, since a worker may have finished after it was first read."""
    job = upload = None
    if not origin.compared_at:
        job, upload = store.latest_job(origin.id, WALLET_FILES.job), store.find(origin.id)
        origin.refresh_from_db()
    if origin.compared_at:
        return ReconciliationState(ReconciliationStage.COMPARED)
    is_busy = job and not job.finished_at
    stage = ReconciliationStage.READING if is_busy else ReconciliationStage.FAULTY
    return ReconciliationState(stage, upload, job)


def _arguments(upload: Upload) -> _Arguments:
    return msgspec.convert(upload.arguments, _Arguments)


def _begin(id: UUID, file: SentFile, given: NewReconciliation, by: Any) -> _Arguments:
    origin = running.unsaved(given, file, by)
    origin.id = id
    origin.save(force_insert=True)
    return _Arguments(running.usual_choices(origin, given))


def _refuse_unless_faulty(id: UUID) -> None:
    origin = Reconciliation.objects.filter(id=id).first()
    if origin and state_of(origin).stage is not ReconciliationStage.FAULTY:
        raise Refused("reconciliation_moved_on", "This file is being read, or has been compared.")


def _revise(upload: Upload, choices: WalletChoices, by: Any) -> _Arguments:
    _refuse_unless_faulty(upload.id)
    reading.check(choices)
    return _Arguments(choices)


def _read(id: UUID, progress: Progress) -> None:
    origin = Reconciliation.objects.get(id=id)
    if origin.compared_at:  # its worker died after the commit
        return
    upload = store.get(id)
    choices = _arguments(upload).choices
    file = running.reconcile(origin, store.content_of(id), choices, progress)
    with transaction.atomic():
        met = msgspec.to_builtins(_Arguments(choices, file.words))
        if Upload.objects.filter(id=id, arguments=upload.arguments).update(arguments=met):
            findings.keep(upload, file.sheet)


def _vocabulary(column: str, choice: str) -> Vocabulary:
    def words(upload: Upload) -> Meanings:
        return [*_arguments(upload).words.get(column, {}).items()]

    return Vocabulary(column, choice, [*reading.MEANINGS[column].items()], words)


WALLET_FILES: UploadKind = UploadKind(
    purpose="reconciliation",
    permission=running.MAY_RECONCILE,
    permission_to_view=running.MAY_VIEW,
    page="wallets_reconciliation_change",
    fields=reading.FIELDS,
    takes=NewReconciliation,
    begin=_begin,
    read=_read,
    job_name="reconcile_wallet",
    verb="Reconcile",
    choices_type=WalletChoices,
    vocabularies=(_vocabulary("type", "types"), _vocabulary("status", "statuses")),
    choices_of=lambda upload: _arguments(upload).choices,
    revise=_revise,
    before_discarding=_refuse_unless_faulty,
)
