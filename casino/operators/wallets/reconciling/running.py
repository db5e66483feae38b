"""One reconciliation, from what was asked to what is kept of it."""

import hashlib
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Any

import msgspec
from django.db import transaction
from msgspec import Meta, Struct

from casino import days
from casino.adminkit.record_forms import look
from casino.api.permissions import require
from casino.jobs.kinds import Progress
from casino.jobs.sheets.rows import Problem
from casino.jobs.uploads import store
from casino.jobs.uploads.store import SentFile
from casino.operators.wallets.models import Finding, Reconciliation
from casino.operators.wallets.reconciling import reading
from casino.operators.wallets.reconciling.comparing import Comparison
from casino.operators.wallets.reconciling.reading import Unit, WalletChoices, WalletFile
from casino.payments.statements.files.moments import YEARS, zone_called
from casino.players.operators import OperatorCode, operator_coded
from casino.staff import log
from games.core.refusals import Malformed
from ledger import clock, sql

MAY_VIEW, MAY_RECONCILE = "wallets.view_reconciliation", "wallets.add_reconciliation"
_HOURS = 24
_Hour = Annotated[int, Meta(ge=0, le=_HOURS)]


class NewReconciliation(Struct, frozen=True, kw_only=True):
    """The file covers our gaming `day`, or with a `zone` that day from midnight there.

    `from_hour` and `to_hour`, counted from its start, are for a day that takes several files.
    """

    operator: OperatorCode
    day: date
    unit: Unit
    zone: Annotated[
        str,
        Meta(max_length=100),
        look(
            label="Time zone of its day",
            help="Such as UTC, if its day begins at midnight there. Empty for our gaming day.",
        ),
    ] = ""
    from_hour: Annotated[_Hour, look(help="If the file has only a part of the day.")] | None = None
    to_hour: _Hour | None = None
    afresh: Annotated[bool, Meta(title="Forget how this operator's files were read")] = False


def unsaved(given: NewReconciliation, file: SentFile, by: Any) -> Reconciliation:
    require(by, MAY_RECONCILE)
    operator = operator_coded(given.operator)
    if not hasattr(operator, "wallet"):
        raise Malformed("not_seamless", f"{operator} has no seamless wallet.", "operator")
    (since, until), now = _period(given), clock.now()
    if since > now:
        raise Malformed("invalid_period", "That time has not come yet.", "day")
    return Reconciliation(
        operator=operator,
        day=given.day,
        since=since,
        until=until,
        file_name=store.shown_name(file.name),
        file_digest=hashlib.sha256(file.content).hexdigest(),
        choices={},
        uploaded_by=by,
        uploaded_at=now,
    )


def usual_choices(origin: Reconciliation, given: NewReconciliation) -> WalletChoices:
    """What the operator's headings and words meant last time. The unit is always asked."""
    compared = Reconciliation.objects.filter(operator__code=origin.operator_id).exclude(
        compared_at=None
    )
    last = None if given.afresh else compared.order_by("compared_at", "id").last()
    said = msgspec.convert(last.choices if last else {}, WalletChoices)
    return WalletChoices(
        unit=given.unit, columns=said.columns, types=said.types, statuses=said.statuses
    )


def reconcile(
    origin: Reconciliation, content: bytes, choices: WalletChoices, progress: Progress
) -> WalletFile:
    """Keeps nothing if the file has a problem."""
    reading.check(choices)
    file = reading.read(content, choices, progress)
    if not (file.lines or file.sheet.problems) and origin.until > origin.uploaded_at:
        detail = "The file has no movement and its day is not over, so it shows nothing."
        file.sheet.give_up(Problem(None, None, detail))
    if not file.sheet.problems:
        origin.choices = msgspec.to_builtins(choices)
        _compare(origin, file)
    return file


@transaction.atomic
def _compare(origin: Reconciliation, file: WalletFile) -> None:
    # One at a time, so that the files of two days each see what the other lacked.
    sql.take_turn(f"reconciling {origin.operator_id}")
    if Reconciliation.objects.filter(id=origin.id).exclude(compared_at=None).exists():
        return  # by a worker that was taken for dead
    found = Comparison(origin, file.lines)
    origin.counts, origin.notes = found.counts, [*found.notes, *file.sheet.notes]
    origin.compared_at = clock.now()
    origin.save()
    Finding.objects.bulk_create(found.findings, batch_size=1000)
    store.forget(origin.id)
    terms = {name: getattr(origin, name) for name in ("since", "until", "file_digest")}
    log.record(
        actor_id=origin.uploaded_by_id,
        action="wallet_reconciled",
        subject_type="operator",
        subject_id=origin.operator.id,
        after=terms | {"matched": found.counts["matched"], "breaks": origin.breaks},
    )


def _period(given: NewReconciliation) -> tuple[datetime, datetime]:
    if given.day.year not in YEARS:
        raise Malformed("invalid_period", f"{given.day.year} is not a year of play.", "day")
    start, end = days.start_of(given.day), days.end_of(given.day)
    if name := given.zone.strip():
        start, end = (
            datetime.combine(day, time.min, zone_called(name)).astimezone(UTC)
            for day in (given.day, given.day + days.ONE_DAY)
        )
    since = start + timedelta(hours=given.from_hour or 0)
    is_to_the_end = given.to_hour in (None, _HOURS)  # of a day that may have 23 or 25
    until = end if is_to_the_end else start + timedelta(hours=given.to_hour or 0)
    if until <= since:
        raise Malformed("invalid_period", "Its last hour must be after its first.", "to_hour")
    return since, until
