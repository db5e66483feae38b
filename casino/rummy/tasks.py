from datetime import timedelta
from threading import Lock

from celery import shared_task

from casino.rummy import matcher, tier_tables
from casino.rummy.models import Invitation
from ledger import clock

_NEGLECTED_AFTER = timedelta(seconds=0.3)
_one_pass_at_a_time = Lock()


@shared_task(name="casino.rummy.tasks.match_tickets")
def match_tickets() -> None:
    _run(timedelta())


@shared_task(name="casino.rummy.tasks.stand_in_for_matcher")
def stand_in_for_matcher() -> None:
    """On the jobs worker, so that players are seated while the lobby's own starts again."""
    _run(_NEGLECTED_AFTER)


@shared_task(name="casino.rummy.tasks.tidy_lobby")
def tidy_lobby() -> None:
    tier_tables.retire_idle_tables()
    Invitation.objects.filter(expires_at__lte=clock.now()).delete()


def _run(older_than: timedelta) -> None:
    """A second thread would only race the first for the same tickets."""
    if _one_pass_at_a_time.acquire(blocking=False):
        try:
            matcher.run_once(older_than=older_than)
        finally:
            _one_pass_at_a_time.release()
