from celery import shared_task

from casino.jobs import running


@shared_task(name="casino.jobs.tasks.run_queued_jobs")
def run_queued_jobs() -> None:
    running.run_queued_jobs()


@shared_task(name="casino.jobs.tasks.forget_expired_jobs")
def forget_expired_jobs() -> None:
    running.forget_expired_jobs()
