from celery import shared_task

from casino.cases import collusion


@shared_task(name="casino.cases.tasks.open_collusion_cases")
def open_collusion_cases() -> None:
    collusion.open_for_flagged_pairs()
