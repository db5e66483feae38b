"""Raises and clears each occurrence of an alert, once, as rows of the staff log.

It is a thread of each web process, so that it outlives the workers that it watches. The processes
of all machines share one timetable, and so the work does not grow with their number.
"""

import hashlib
import logging
import re
import threading
import time
from datetime import datetime, timedelta

from django.db import Error, connection, transaction
from django.db.models import F

from casino.adminkit.alerts import CLEARED, RAISED, Alert, Notice, all_alerts
from casino.adminkit.names import ID_PATTERN
from casino.operations.models import AlertMailing, Occurrence, Watch
from casino.runtime import rollbacks
from casino.runtime.errors import is_database_outage
from casino.staff import log
from casino.staff.mentions import anonymized
from casino.tables.heartbeats import WORKER_SILENCE
from casino.users.models import User
from ledger import clock, sql

logger = logging.getLogger(__name__)

TICK_SECONDS = 5
# Past this many of one alert, the rest wait their turn, and none is known to have ended.
MOST_WATCHED = 200
# By tone: the least and the most time between two looks. Within that, a look that took one second
# is not repeated for a hundred.
PAUSE_SECONDS = {"bad": (0, 60), "warn": (12, 600), "info": (12, 600)}
REST_PER_SECOND = 100
# How long a process that dies while looking keeps the others from it.
CLAIM = timedelta(seconds=90)
# It is cleared once it has been gone this long: four times as long for each recent clearing.
SETTLES_IN, SETTLES_AT_MOST = timedelta(seconds=8), timedelta(minutes=30)
RECENT = timedelta(hours=1)
KEPT_FOR = timedelta(days=7)

_CLAIM = """
    INSERT INTO operations_watch AS w (alert, due_at)
    SELECT unnest(%s::text[]), %s::timestamptz
    ON CONFLICT (alert) DO UPDATE SET due_at = excluded.due_at WHERE w.due_at <= %s RETURNING alert
"""


def keep_watching(stopping: threading.Event) -> None:
    """The body of a thread. After a start or an outage, the workers get time to report."""
    grace = pause = WORKER_SILENCE.total_seconds()
    while not stopping.wait(pause):
        try:
            look()
            pause = TICK_SECONDS
        except Exception as error:
            logger.warning("Alerts cannot be raised or cleared: %s", error)
            pause = grace
        finally:
            connection.close()


def look() -> None:
    """At the alerts that are due, and that no other process has taken."""
    now, declared = clock.now(), {one.name: one for one in all_alerts()}
    claimed = sql.run(_CLAIM, (sql.as_array(sorted(declared)), now + CLAIM, now))
    due = sorted((declared[name] for (name,) in claimed), key=lambda one: one.tone != "bad")
    standing = set(Occurrence.objects.filter(cleared_at=None).values_list("alert", flat=True))
    watches = [Watch(one.name, now + _look_at(one, one.name in standing)) for one in due]
    Watch.objects.bulk_create(
        sorted(watches, key=str),  # locked in the order in which they are claimed
        update_conflicts=True,
        unique_fields=["alert"],
        update_fields=["due_at"],
    )


def _look_at(alert: Alert, is_standing: bool) -> timedelta:
    """Returns the pause before the next look. One alert that fails stops no other."""
    began = time.monotonic()
    try:
        now = clock.now()
        found = alert.notices(now, MOST_WATCHED)
        if found or is_standing:
            _compare(alert, found, now)
    except Exception as error:
        if isinstance(error, Error) and is_database_outage(error):
            raise
        logger.exception("The alert %s cannot be looked for.", alert.name)
    least, most = PAUSE_SECONDS[alert.tone]
    rest = (time.monotonic() - began) * REST_PER_SECOND
    return timedelta(seconds=min(max(least, rest), most))


def _compare(alert: Alert, notices: list[Notice], now: datetime) -> None:
    found = {_key(one): one for one in notices}
    standing = Occurrence.objects.filter(alert=alert.name, cleared_at=None)
    known = dict(standing.values_list("key", "missing_since"))
    is_whole = len(notices) < MOST_WATCHED
    new = [key for key in found if key not in known]
    gone = [key for key in known if key not in found and is_whole]
    if back := [key for key in found if known.get(key)]:
        standing.filter(key__in=back).update(missing_since=None)
    if not (new or gone):
        return
    rollbacks.notice()  # before any row is added to a history that has gone back
    with transaction.atomic():
        sql.take_turn("casino.operations.watcher")
        standing.filter(key__in=gone, missing_since=None).update(missing_since=now)
        ended = [one for one in standing.filter(key__in=gone) if _has_settled(one, now)]
        for one in ended:
            one.cleared_at = now
            one.save(update_fields=["cleared_at"])
            _log(CLEARED, one)
        taken = set(standing.filter(key__in=new).values_list("key", flat=True))
        begun = {key: found[key] for key in new if key not in taken}
        _raise(alert, begun, now)
        if begun or ended:
            AlertMailing.objects.filter(alert=alert.name).update(changes=F("changes") + 1)
            Occurrence.objects.filter(cleared_at__lt=now - KEPT_FOR).delete()


def _raise(alert: Alert, notices: dict[str, Notice], now: datetime) -> None:
    staff = User.objects.filter(is_staff=True, is_active=True).order_by("pk")
    recent = Occurrence.objects.filter(alert=alert.name, cleared_at__gt=now - RECENT)
    for key, notice in notices.items():
        record = next(iter(re.findall(ID_PATTERN, notice.url)), None)
        is_for = notice.is_for
        one = Occurrence.objects.create(
            alert=alert.name,
            key=key,
            label=notice.label,
            tone=notice.tone or alert.tone,
            record=record,
            only_for=[user.pk for user in staff if is_for(user)] if is_for else None,
            # Staff may have named a table after a player.
            text=anonymized(notice.text, at=record) if alert.mail_text else "",
            url=notice.url if alert.mail_text else "",
            flaps=recent.filter(key=key).count(),
            raised_at=now,
        )
        _log(RAISED, one)


def _has_settled(one: Occurrence, now: datetime) -> bool:
    wait = min(SETTLES_IN * 4 ** min(one.flaps, 8), SETTLES_AT_MOST)
    return one.missing_since is not None and now - one.missing_since >= wait


def _key(notice: Notice) -> str:
    return hashlib.sha256(f"{notice.label}\n{notice.url}\n{notice.key}".encode()).hexdigest()[:32]


def _log(action: str, one: Occurrence) -> None:
    facts = {name: getattr(one, name) for name in ("alert", "label", "tone", "record", "only_for")}
    log.record(
        actor_id=None,
        action=action,
        subject_type="alert",
        subject_id=one.id,
        after={name: value for name, value in facts.items() if value is not None},
    )
