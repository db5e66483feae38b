from celery import shared_task

from casino import days
from casino.reports import overview


@shared_task(name="casino.audit.tasks.mark_turnover")
def mark_turnover() -> None:
    """Working out the home page's figures leaves marks, which spare its next visitor the sums."""
    overview.takings_by_day(days.today())
