"""Which software has served this site, and when.

A start is sealed in the staff log, unless the last one there is the same. While it runs it also has
a heartbeat, since an upgrade may leave two running side by side.
"""

import logging
import threading
from collections import defaultdict
from collections.abc import Mapping, Set
from datetime import datetime, timedelta
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import QuerySet

from casino.runtime import software
from casino.runtime.software import Software
from casino.staff import log
from casino.staff.models import StaffLog
from casino.tables import heartbeats
from casino.tables.models import Heartbeat
from games.core.currencies import DECIMALS
from games.core.money import in_major_units
from ledger import sql

logger = logging.getLogger(__name__)

ACTION, SUBJECT = "software_started", "software"
BEAT_EVERY = timedelta(seconds=10)
_BEAT = f"{SUBJECT} "

_own_start: UUID | None = None


def has_started() -> bool:
    """Whether this process serves the site, and is not a command."""
    return _own_start is not None


def note_running() -> None:
    """Call it before any work. It seals the start again if the database has gone back since."""
    global _own_start
    if not (_own_start and StaffLog.objects.filter(id=_own_start).exists()):
        _own_start = enter_in_log().id
    heartbeats.beat(f"{_BEAT}{_own_start}")


def keep_noting(stopping: threading.Event) -> None:
    """The body of a thread that lives as long as its process."""
    while not stopping.is_set():
        try:
            note_running()
        except Error as error:
            logger.debug("The software was not noted: %s", error)
        finally:
            connection.close()
        stopping.wait(BEAT_EVERY.total_seconds())


@transaction.atomic
def enter_in_log() -> StaffLog:
    rules = {name: _as_sealed(getattr(settings, name)) for name in settings.CASINO_SEALED_SETTINGS}
    after = msgspec.to_builtins(software.running()) | {"settings": rules}
    sql.take_turn(ACTION)
    last = sealed().last()
    if last and last.after == after:
        return last
    return log.record(
        actor_id=None,
        action=ACTION,
        subject_type=SUBJECT,
        subject_id="",
        before=last.after if last else {},
        after=after,
    )


def sealed() -> QuerySet[StaffLog]:
    return StaffLog.objects.filter(action=ACTION).order_by("at", "id")


def running_during(start: datetime, end: datetime) -> dict[Software, StaffLog]:
    """Each with the row of its start. Without a heartbeat, the last to start stands for all."""
    beats = Heartbeat.objects.filter(process__startswith=_BEAT, seen_at__gte=start - 2 * BEAT_EVERY)
    alive = [one.process.removeprefix(_BEAT) for one in beats]
    begun = sealed().filter(at__lte=end)
    rows = list(begun.filter(id__in=alive)) or list(begun.reverse()[:1])
    return {software_of(row): row for row in rows}


def software_of(row: StaffLog) -> Software:
    """A forged row may lack either part."""
    return Software(*(str(row.after.get(name, "")) for name in Software.__struct_fields__))


def _as_sealed(setting: object) -> object:
    """The same in every process."""
    if isinstance(setting, dict) and setting.keys() <= DECIMALS.keys():
        return _by_amount(setting)
    return sorted(setting) if isinstance(setting, Set | list | tuple) else setting


def _by_amount(amounts: Mapping[str, int]) -> list[str]:
    """In major units, as "1000 in EUR USD": most currencies share their amount with others."""
    currencies = defaultdict(list)
    for currency, amount in sorted(amounts.items()):
        currencies[in_major_units(amount, currency).normalize()].append(currency)
    return [f"{amount:f} in {' '.join(codes)}" for amount, codes in sorted(currencies.items())]
