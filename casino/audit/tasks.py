"""A worker's part: seals, and the audits that people or the schedule ask for, which are jobs."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from celery import shared_task
from django.db import transaction

from casino.adminkit.references import page_url
from casino.audit.checks import database, runs
from casino.audit.models import AuditRun
from casino.evidence.seals import store
from casino.evidence.tree import head
from casino.jobs import requests as jobs
from casino.jobs.kinds import JobKind, Progress
from casino.jobs.models import Job
from casino.staff import log
from games.core.refusals import Refused
from ledger import clock, sql

AUDIT_EVERY = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)

Status, Origin = AuditRun.Status, AuditRun.Origin


@shared_task
def seal_new_rows() -> None:
    store.seal_waiting_rows(patience_seconds=1)
    head.grow()  # in case no `feed` process runs


@shared_task
@transaction.atomic
def queue_daily_audit() -> None:
    """What is due is read from the database, so a lost or doubled message changes nothing."""
    runs.write_off_killed_commands()
    _take_turn()
    now, daily = clock.now(), AuditRun.objects.filter(origin=Origin.SCHEDULE)
    done = daily.with_verdict().filter(requested_at__gt=now - AUDIT_EVERY)
    tried = daily.filter(requested_at__gt=now - RETRY_AFTER)
    if not (done.exists() or tried.exists() or AuditRun.objects.unfinished().exists()):
        _queue(Origin.SCHEDULE, by=None, only_new=True)


@transaction.atomic
def request_audit(*, by: Any, only_new: bool) -> AuditRun:
    _take_turn()
    if AuditRun.objects.unfinished().exclude(origin=Origin.COMMAND).exists():
        raise Refused("audit_running", "An audit is already under way. Wait for its result.")
    run = _queue(Origin.PERSON, by=by, only_new=only_new)
    log.record(
        actor_id=by.pk,
        action="audit_start",
        subject_type="audit",
        subject_id=run.id,
        after={"only_new": only_new},
    )
    return run


def latest_job(run: AuditRun) -> Job | None:
    return Job.objects.filter(kind=AUDIT.name, arguments=str(run.id)).order_by("id").last()


def _take_turn() -> None:
    """Also ends any audit that has no job, as after a restore: a backup holds no jobs."""
    sql.take_turn("casino.audit.queue")
    for run in AuditRun.objects.unfinished().exclude(origin=Origin.COMMAND):
        if not (job := latest_job(run)) or job.finished_at:
            _stopped(run.id)


def _queue(origin: str, *, by: Any, only_new: bool) -> AuditRun:
    run = AuditRun.objects.create(
        origin=origin, requested_by=by, only_new=only_new, requested_at=clock.now()
    )
    jobs.enqueue(kind=AUDIT, arguments=run.id, title=str(run), by=by)
    return run


class _JobProgress(database.Progress):
    """Shows the stage that the audit is in as the job's progress."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def stage(self, name: str, total: int) -> Callable[[int], None]:
        self._progress.done, self._progress.total = 0, total
        return self._advance

    def _advance(self, count: int) -> None:
        self._progress.stop_if_abandoned()
        self._progress.done += count


def _audit(id: UUID, progress: Progress) -> None:
    undecided = AuditRun.objects.filter(id=id).exclude(status__in=[Status.SOUND, Status.FAULTY])
    if undecided.update(status=Status.RUNNING, started_at=clock.now(), finished_at=None):
        runs.perform(AuditRun.objects.get(id=id), store.public_key(), (), _JobProgress(progress))


def _stopped(id: UUID | str) -> None:
    runs.interrupt(AuditRun.objects.filter(id=id))


_page = partial(page_url, AuditRun)
# Its permission is to see one, since closing a month starts an audit too.
AUDIT = JobKind("audit", "audit.view_auditrun", UUID, _audit, _page, _stopped, is_limited=False)
