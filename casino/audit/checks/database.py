"""One audit of the database: every check, on one snapshot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from django.db import DataError, transaction

from casino.audit.checks import books, sealed, spans
from casino.audit.checks.projections import Batches, Comparison, check_strays
from casino.audit.checks.replay import Start
from casino.audit.checks.scratch import IdSet, scratch_database
from casino.audit.checks.tables import TableJudge
from casino.audit.history import order, stored
from casino.audit.history.findings import Check, Place, Report
from casino.audit.history.stored import Period, within
from casino.audit.models import AuditRun, Seal
from casino.audit.seals import store
from casino.audit.seals.chain import SignedSeal
from casino.tables.projections import Change
from casino.tables.registry import all_games
from ledger import cursors
from ledger.models import Account

# A row that committed after the last audit's snapshot is in a later seal or still awaits one,
# however early its time.
EARLIEST_NEW_ROW = f"""
    SELECT min(at) FROM (
        SELECT %(started)s::timestamptz AS at
        UNION ALL SELECT unnest(times) FROM audit_sealspan WHERE number > %(seal)s
        UNION ALL SELECT coalesce(
            (SELECT at FROM tables_event WHERE id = row_id),
            (SELECT at FROM ledger_transaction WHERE id = row_id),
            (SELECT at FROM staff_stafflog WHERE id = row_id)
        ) FROM ({order.AWAITING_SEAL}) waiting
    ) times HAVING min(at) > '0001-01-02'
"""
EVENT_COUNT = f"SELECT count(*) FROM tables_event WHERE {within('at')}"


class Progress:
    """Hears how far an audit is. This one tells nobody."""

    def stage(self, name: str, total: int) -> Callable[[int], None]:
        return lambda done: None


@dataclass
class Outcome:
    period: Period
    report: Report = field(default_factory=Report)
    last_seal: SignedSeal | None = None
    rests: list[Start] = field(default_factory=list)


def check_database(
    *,
    last_sound: AuditRun | None,
    only_new: bool,
    public_key: str,
    kept: Sequence[SignedSeal],
    progress: Progress,
) -> Outcome:
    """Call it inside `consistent_read`."""
    outcome = Outcome(_new_since(last_sound) if last_sound and only_new else Period())
    report, period = outcome.report, outcome.period
    _check_tables(outcome, progress)
    books.check_accounts(report, period, progress.stage("Accounts", Account.objects.count()))
    books.check_money_in_play(report)
    books.check_causes(report, period)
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


def _check_tables(outcome: Outcome, progress: Progress) -> None:
    period = outcome.period
    advance = progress.stage("Events", cursors.fetch(EVENT_COUNT, period.bounds)[0][0])
    starts = (
        (start for start, _ in spans.of_period(period)) if period.start else spans.every_table()
    )
    with scratch_database(IdSet.SCHEMA) as scratch:
        made = IdSet(scratch)
        replayed = partial(_check_table, outcome=outcome, made=made, advance=advance)
        unreplayed = {start.table for start in starts if not replayed(start)}
        check_strays(made, period, unreplayed, outcome.report)


def _check_table(
    start: Start, *, outcome: Outcome, made: IdSet, advance: Callable[[int], None]
) -> bool:
    """Returns whether the log could be replayed to its end."""
    report, rest = outcome.report, None
    judge = TableJudge(all_games(), start, report)
    batches, comparison = Batches(made), Comparison(start.table, report)

    def compare(batch: list[Change]) -> None:
        try:
            with transaction.atomic():
                comparison.compare(batch)
        except DataError:
            detail = "The log calls for rows that the database cannot hold."
            report.fault(Check.PROJECTIONS, Place(start.table, judge.chain.version), detail)

    for record, transactions in stored.events_with_transactions(start.table, start.version):
        advance(1)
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
    compare(batches.last(judge.replay))
    comparison.conclude()
    if rest:
        outcome.rests.append(rest)
    return True
