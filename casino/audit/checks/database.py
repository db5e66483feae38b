"""One audit of the database: every check, on one snapshot."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from django.db import DataError, transaction

from casino.audit.checks import acknowledgements, added, books, files, old_days, sealed, spans
from casino.audit.checks.people import records, roles, texts
from casino.audit.checks.projections import Batches, Comparison, check_strays
from casino.audit.checks.replay import Start
from casino.audit.checks.scratch import IdSet, Spool, scratch_database
from casino.audit.checks.tables import TableJudge
from casino.audit.models import AuditRun
from casino.evidence.history import sequencer, stored
from casino.evidence.history.findings import Check, Place, Report
from casino.evidence.history.stored import LAST_VERSION, Period, within
from casino.evidence.models import Seal
from casino.evidence.seals import store
from casino.evidence.seals.chain import SignedSeal
from casino.tables.models import Table
from casino.tables.registry import all_games
from casino.tables.storage.projections import Change, merged
from ledger import clock, cursors
from ledger.models import Account

# A row that committed after the last audit's snapshot is in a later seal or still awaits one,
# however early its time.
EARLIEST_NEW_ROW = f"""
    SELECT min(at) FROM (
        SELECT %(started)s::timestamptz AS at
        UNION ALL SELECT unnest(times) FROM audit_sealspan WHERE number > %(seal)s
        UNION ALL SELECT {sequencer.time_of("row_id")} FROM ({sequencer.AWAITING_SEAL}) waiting
    ) times HAVING min(at) > '0001-01-02'
"""
EVENT_COUNT = f"SELECT count(*) FROM tables_event WHERE {within('at')}"
# The deals of a stretch of log that an event after it amends, and their wagers.
_AMENDED_LATER = """
    WITH amended AS (
        SELECT deal_id FROM (
            SELECT DISTINCT deal_id FROM tables_event
            WHERE table_id = %(table)s AND version > %(after)s AND version <= %(through)s
        ) deals WHERE EXISTS (
            SELECT FROM tables_event WHERE deal_id = deals.deal_id AND version > %(through)s
        )
    )
    SELECT deal_id::text FROM amended
    UNION ALL SELECT id::text FROM tables_wager WHERE deal_id IN (TABLE amended)
"""
_GOES_ON = "SELECT FROM tables_event WHERE table_id = %s AND version > %s LIMIT 1"


class Progress:
    """Hears how far an audit is. This one tells nobody."""

    def stage(self, name: str, total: int) -> Callable[[int], None]:
        return lambda done: None


@dataclass
class Outcome:
    period: Period
    report: Report = field(default_factory=Report)
    last_seal: SignedSeal | None = None
    rests: Spool[Start] = field(default_factory=lambda: Spool(Start))


def check_database(
    *,
    last_sound: AuditRun | None,
    only_new: bool,
    public_key: str,
    kept: Sequence[SignedSeal],
    progress: Progress,
) -> Outcome:
    """Call it inside `consistent_read`."""
    last_audit, now = last_sound.started_at if last_sound and only_new else None, clock.now()
    in_part = last_sound and last_audit and not old_days.is_whole_cycle(last_audit, now)
    outcome = Outcome(_new_since(last_sound) if last_sound and in_part else Period())
    report, period = outcome.report, outcome.period
    acknowledgements.set_apart(report)
    careers = records.check_records(report)
    records.check_requests(report)
    records.check_linked_accounts(report)
    roles.check_grants(report)
    files.check_files(report)
    periods = [period]
    if last_audit and period.start:
        for day in old_days.due(last_audit=last_audit, now=now, before=period.start):
            report.checked["old days"] += 1
            periods.append(day)
            _check_period(day, outcome, careers, progress)
            books.check_stray_entries(report, day)
            old_days.check_seals(report, day, public_key)
            sealed.check_unaccounted(day, report)
    _check_period(period, outcome, careers, progress)
    acknowledgements.check_doors(report, periods)
    books.check_accounts(report, period, progress.stage("Accounts", Account.objects.count()))
    books.check_money_in_play(report)
    for check in added.CHECKS.values():
        check(report, periods)
    first = last_sound.last_seal if last_sound and period.start else 0
    advance = progress.stage("Seals", Seal.objects.filter(number__gte=first).count())
    outcome.last_seal = sealed.check_seals(
        report, period, first=first, public_key=public_key, kept=kept, advance=advance
    )
    if last_sound and last_sound.last_seal:
        seal = store.numbered(last_sound.last_seal)
        if seal is None or seal.hash != last_sound.last_seal_hash:
            detail = "The last sound audit saw this seal, and it is gone or replaced."
            report.fault(Check.SEALS, Place(seal=last_sound.last_seal), detail)
    return outcome


def _new_since(run: AuditRun) -> Period:
    rows = cursors.fetch(EARLIEST_NEW_ROW, {"started": run.started_at, "seal": run.last_seal})
    return Period(rows[0][0] if rows else None)


def _check_period(
    period: Period, outcome: Outcome, careers: Mapping[str, roles.Career], progress: Progress
) -> None:
    _check_tables(period, outcome, progress)
    books.check_causes(outcome.report, period)
    roles.check_acts(outcome.report, period, careers)
    texts.check_texts(outcome.report, period)


def _check_tables(period: Period, outcome: Outcome, progress: Progress) -> None:
    stage = f"Events of {period.start:%Y-%m-%d}" if period.end else "Events"
    advance = progress.stage(stage, cursors.fetch(EVENT_COUNT, period.bounds)[0][0])
    whole_logs = ((start, LAST_VERSION) for start in spans.every_table())
    stretches = spans.of_period(period) if period.start else whole_logs
    with scratch_database(IdSet.SCHEMA) as scratch:
        made = IdSet(scratch)
        replayed = partial(_check_table, outcome=outcome, made=made, advance=advance)
        unreplayed = {start.table for start, through in stretches if not replayed(start, through)}
        check_strays(made, period, unreplayed, outcome.report)


def _check_table(
    start: Start, through: int, *, outcome: Outcome, made: IdSet, advance: Callable[[int], None]
) -> bool:
    """Returns whether the log could be replayed that far."""
    report, rest, day = outcome.report, None, ""
    judge = TableJudge(all_games(), start, report)
    batches, comparison = Batches(made), Comparison(start.table, report)
    still_so = _still_so(start, through)

    def compare(batch: list[Change]) -> None:
        try:
            with transaction.atomic():
                comparison.compare(still_so(batch))
        except DataError:
            detail = "The log calls for rows that the database cannot hold."
            report.fault(Check.PROJECTIONS, Place(start.table, judge.chain.version), detail)

    for record, transactions in stored.events_with_transactions(
        start.table, start.version, through
    ):
        advance(1)
        if rest and record.link.at[:10] != day:  # where that day's replay will start, in its turn
            outcome.rests.append(rest)
            rest = None
        day = record.link.at[:10]
        if (step := judge.judge(record, transactions)) and judge.replay:
            if batch := batches.add(judge.replay, step, record.link.at):
                compare(batch)
            if judge.replay.at_rest:
                rest = judge.replay.position
    judge.finish()
    if not judge.chain.version:
        report.fault(Check.CHAIN, Place(start.table), "The table has no events: its log is gone.")
    if not (judge.replay and judge.replay.begun):
        return False
    name = Change(Table, start.table, {"name": judge.replay.state.name})
    compare(merged([*batches.last(judge.replay), name]))
    comparison.conclude()
    if rest:
        outcome.rests.append(rest)
    return True


def _still_so(start: Start, through: int) -> Callable[[list[Change]], Iterable[Change]]:
    """Leaves out what the log changes again after the stretch. The later day judges that."""
    if through == LAST_VERSION or not cursors.fetch(_GOES_ON, (start.table, through)):
        return lambda batch: batch
    stretch = {"table": start.table, "after": start.version, "through": through}
    amended = {row_id for (row_id,) in cursors.fetch(_AMENDED_LATER, stretch)}

    def unchanged(batch: list[Change]) -> Iterable[Change]:
        for change in batch:
            if change.model is not Table and change.id not in amended:
                yield change
            elif change.initial:
                yield Change(change.model, change.id, {}, change.initial)

    return unchanged
