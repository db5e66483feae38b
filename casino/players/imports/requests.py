"""An import's stages: uploaded, checked by a worker, approved by another person, and run."""

import hashlib
from enum import StrEnum
from typing import Annotated, Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction
from msgspec import Struct

from casino.adminkit.record_forms import look
from casino.jobs import requests as jobs
from casino.jobs.kinds import JobKind, Progress
from casino.jobs.models import Job, Upload
from casino.jobs.sheets import findings
from casino.jobs.sheets.choices import Choices
from casino.jobs.uploads import store
from casino.jobs.uploads.flow import UploadKind
from casino.jobs.uploads.store import SentFile
from casino.players.imports import columns, planning, running
from casino.players.imports.models import Import
from casino.players.imports.planning import Plan, Summary
from casino.players.imports.running import MAY_APPROVE, MAY_UPLOAD, MAY_VIEW, SUBJECT
from casino.players.operators import OperatorCode, several
from casino.staff import approvals
from casino.staff.models import Approval, ApprovalStatus
from games.core.refusals import Refused
from games.core.story import counted


class Stage(StrEnum):
    CHECKING = "Checking"
    UNCHECKED = "Not checked"
    FAULTY = "Has errors"
    READY = "Checked"
    WAITING = "Waiting for approval"
    IMPORTING = "Importing"
    STOPPED = "Stopped"
    IMPORTED = "Imported"
    DROPPED = "Not imported"

    @property
    def is_read(self) -> bool:
        return self not in (Stage.CHECKING, Stage.UNCHECKED)


_UNASKED = (Stage.UNCHECKED, Stage.FAULTY, Stage.READY)


class NewImport(Struct, frozen=True):
    """The players are the `operator`'s, or without one the first operator's."""

    operator: Annotated[OperatorCode, look(label="Whose players", required=True)] | None = None


class ImportState(NamedTuple):
    stage: Stage
    upload: Upload | None = None
    job: Job | None = None


def standing_of(origin: Import) -> ImportState:
    if origin.imported_at:
        return ImportState(Stage.IMPORTED)
    if not (upload := store.find(origin.id)):
        return ImportState(Stage.DROPPED)
    job = store.latest_job(origin.id, RUN if origin.approval else PLAYER_FILES.job)
    busy, found = job and not job.finished_at, findings.of(upload)
    if origin.approval and origin.approval.status == ApprovalStatus.PENDING:
        stage = Stage.WAITING
    elif origin.approval:
        stage = Stage.IMPORTING if busy else Stage.STOPPED
    elif busy or not found:
        stage = Stage.CHECKING if busy else Stage.UNCHECKED
    else:
        stage = Stage.FAULTY if found.problem_count else Stage.READY
    return ImportState(stage, upload, job)


def latest_standing_of(origin: Import) -> ImportState:
    """Reads the import again, since a worker may have finished after it was first read."""
    standing = standing_of(origin)
    origin.refresh_from_db()
    return ImportState(Stage.IMPORTED) if origin.imported_at else standing


def summary_of(origin: Import) -> Summary | None:
    return origin.summary and msgspec.convert(origin.summary, Summary)


def whose(origin: Import) -> dict[str, str]:
    """A fact to show, once there are several operators."""
    return {"Operator": name} if (name := several().get(origin.operator_id)) else {}


def _begin(id: UUID, file: SentFile, given: NewImport | None, by: Any) -> Choices:
    operator = given.operator if given else None
    origin = running.unsaved_import(name=file.name, content=file.content, operator=operator, by=by)
    origin.id = id
    origin.save(force_insert=True)
    return Choices()


def _choices_of(upload: Upload) -> Choices:
    return msgspec.convert(upload.arguments, Choices)


def _revise(upload: Upload, choices: Choices, by: Any) -> Choices:
    _locked(upload.id, *_UNASKED)
    return choices


@transaction.atomic
def ask(*, origin: Import, reason: str, by: Any) -> Approval:
    origin = _locked(origin.id, Stage.READY)
    summary, upload = summary_of(origin), store.get(origin.id)
    if not (summary and summary.players):
        raise Refused("nothing_to_import", "This file has no new player, and adds nothing.")
    origin.approval = approvals.request(
        IMPORT,
        subject_type=SUBJECT,
        subject_id=origin.id,
        summary=_asked(summary),
        facts=whose(origin) | summary.facts,
        payload=running.terms_of(origin, summary) | {"choices_digest": _digest(upload.arguments)},
        reason=reason,
        by=by,
    )
    origin.save(update_fields=["approval"])
    return origin.approval


def _asked(summary: Summary) -> str:
    counts = {"import": summary.created, "add to": summary.updated}
    asked = (f"{verb} {counted(count, 'player')}" for verb, count in counts.items() if count)
    return " and ".join(asked).capitalize()


@transaction.atomic
def run_again(*, origin: Import, by: Any) -> None:
    """What was approved, and then failed or was cancelled."""
    _start_run(_locked(origin.id, Stage.STOPPED), by)


def _locked(id: UUID, *stages: Stage) -> Import:
    origin = Import.objects.select_for_update(no_key=True).get(id=id)
    if (stage := standing_of(origin).stage) not in stages:
        raise Refused("import_moved_on", f"That cannot be done now. This import is: {stage}.")
    return origin


def _start_run(origin: Import, by: Any) -> None:
    jobs.start(kind=RUN, arguments=origin.id, title=f"Import {origin}", by=by)


def _check(id: UUID, progress: Progress) -> None:
    upload, operator = store.get(id), Import.objects.get(id=id).operator_id
    plan = planning.plan(store.content_of(id), _choices_of(upload), operator, progress)
    with transaction.atomic():
        unasked = Import.objects.filter(id=id, approval=None).select_for_update(no_key=True)
        # A job that was cancelled may end after the next one has been given other choices.
        if unasked.first() and store.get(id).arguments == upload.arguments:
            unasked.update(summary=msgspec.to_builtins(plan.summary))
            findings.keep(upload, plan.sheet)


def _approved(approval: Approval) -> None:
    store.get(UUID(approval.subject_id))
    _start_run(Import.objects.get(approval=approval), approval.decided_by)


def _run(id: UUID, progress: Progress) -> None:
    origin = Import.objects.get(id=id)
    if origin.imported_at:  # its worker died after the commit
        return
    approval, upload, content = origin.approval, store.get(id), store.content_of(id)
    if approval is None or approval.status != ApprovalStatus.APPROVED:
        raise Refused("import_not_approved", "Nobody has approved this import.")
    if flaw := approvals.flaw(approval):
        raise flaw
    origin.file_digest = hashlib.sha256(content).hexdigest()

    def hold_to_approval(plan: Plan) -> None:
        if Import.objects.filter(id=id).exclude(imported_at=None).exists():
            return  # by a worker that was taken for dead, so nobody in the plan is new
        found = f" {plan.sheet.problems[0]}" if plan.sheet.problems else ""
        terms = running.terms_of(origin, plan.summary)
        if found or terms | {"choices_digest": _digest(upload.arguments)} != approval.payload:
            detail = f"The file no longer gives what was approved, so nothing was imported.{found}"
            raise Refused("import_changed", f"{detail} Discard it, and upload it again.")

    choices = _choices_of(upload)
    running.carry_out(origin, content, choices, approval.decided_by, progress, hold_to_approval)


def _digest(choices: Any) -> str:
    return hashlib.sha256(msgspec.json.encode(choices, order="sorted")).hexdigest()


def _notes(approval: Approval) -> approvals.Effect:
    origin = Import.objects.get(approval=approval)
    standing = standing_of(origin)
    context = {"import": origin, "standing": standing, "found": findings.of(standing.upload)}
    return approvals.Effect("players/imports/approval.html", context)


PLAYER_FILES = UploadKind(
    purpose=SUBJECT,
    permission=MAY_UPLOAD,
    permission_to_view=MAY_VIEW,
    page="imports_import_change",
    fields=columns.FIELDS,
    takes=NewImport,
    begin=_begin,
    read=_check,
    job_name="check_import",
    verb="Check",
    choices_of=_choices_of,
    revise=_revise,
    before_discarding=lambda id: _locked(id, *_UNASKED, Stage.STOPPED),
)
RUN = JobKind("import_players", MAY_APPROVE, UUID, _run, PLAYER_FILES.page_of)
IMPORT = approvals.Kind(
    "import",
    "Import of players",
    MAY_APPROVE,
    _approved,
    effect=_notes,
    dropped=lambda approval: store.forget(approval.subject_id),
)
