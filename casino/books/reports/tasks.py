from celery import shared_task

from casino import days
from casino.books.reports import day_sums, overview
from casino.books.reports.definitions import dumping
from casino.tables.rummy import separations


@shared_task
def keep_running_totals() -> None:
    """Working out the home page's figures leaves marks, which spare its next visitor the sums."""
    overview.takings_by_day(days.today())
    day_sums.catch_up()


@shared_task
def hand_down_pairs() -> None:
    """Rummy keeps apart those whom the chip-dumping report flags, at any kind of table."""
    separations.set_flagged(dumping.flagged_pairs())
