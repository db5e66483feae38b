"""Jobs that failed."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from django.urls import reverse

from casino.adminkit.alerts import Notice, alert
from casino.jobs import kinds
from casino.jobs.models import KEPT_FOR, Job


@alert("Job failed", "warn", None)
def job_failed(now: datetime) -> Iterator[Notice]:
    """Until it is tried again, deleted or forgotten."""
    failed = Job.objects.filter(status=Job.Status.FAILED, finished_at__gt=now - KEPT_FOR)
    for job in failed.order_by("-finished_at"):
        url = reverse("admin:job", args=[job.id]) if job.requested_by_id else ""
        text = f"{job} failed. {job.problem}"
        yield Notice(text, url, is_for=partial(_waits_for, job), key=job.id)


def _waits_for(job: Job, user: Any) -> bool:
    """One that the schedule asked for is for all who could have."""
    return job.requested_by_id in (None, user.pk) and job.kind in kinds.open_to(user)
