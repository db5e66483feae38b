"""Traces one deal with the audit's own checks: its events, rules, postings, records and proof."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from casino.audit.checks.projections import Comparison
from casino.audit.checks.replay import Start
from casino.audit.checks.tables import TableJudge
from casino.audit.samples.drawing import Draw, Drawn, KeptCheckpoint
from casino.audit.samples.spans import spans_of
from casino.evidence.history import stored
from casino.evidence.history.findings import Check, Finding, Place, Report
from casino.evidence.history.records import Leaf, TransactionRecord
from casino.evidence.tlog import merkle
from casino.evidence.tree import head, leaves
from casino.evidence.tree.nodes import Damaged, Tree
from casino.tables.models import Deal, Event, Shuffle, Wager
from casino.tables.registry import all_games, game_named
from casino.tables.storage import keyframes, projections
from casino.tables.storage.projections import Change


class DealVerdict(StrEnum):
    SOUND = "sound"
    UNPROVED = "unproved"  # nothing is wrong, but a note says what cannot be checked
    FAULTY = "faulty"


@dataclass(frozen=True)
class TracedWager:
    """`posted` is what its transactions did to its player's accounts, in all."""

    row: Wager
    posted: int
    transactions: Sequence[str]
    has_receipt: bool


@dataclass(frozen=True)
class Trace:
    """`rows_proved` counts its events and transactions that are proved to be in the log."""

    lot: str
    deal: Deal
    wagers: Sequence[TracedWager]
    transactions: Sequence[TransactionRecord]
    rows_proved: int
    findings: Sequence[Finding]
    notes: Sequence[str]

    @property
    def verdict(self) -> DealVerdict:
        if self.findings:
            return DealVerdict.FAULTY
        return DealVerdict.UNPROVED if self.notes else DealVerdict.SOUND


def traces(draw: Draw) -> Iterator[Trace]:
    log = _Log(draw.checkpoint)
    return (_trace(one, log) for one in draw.drawn)


def _trace(drawn: Drawn, log: "_Log") -> Trace:
    """Again, if the deal was corrected or its shoe or match ended meanwhile."""
    row = Deal.objects.filter(id=drawn.deal)
    while True:
        deal = row.select_related("table", "shuffle", "match").defer("table__snapshot").get()
        trace = _Tracer(deal, log).trace(drawn.lot)
        before = (
            deal.result,
            deal.shuffle and deal.shuffle.secret,
            deal.match and deal.match.ended_at,
        )
        if row.values_list("result", "shuffle__secret", "match__ended_at").get() == before:
            return trace


class _Log:
    """The transparency log, for one sample: its deals' proofs have most of their hashes alike."""

    def __init__(self, checkpoint: KeptCheckpoint) -> None:
        latest = head.latest()
        self.size, self._tree = latest.size, Tree(latest.size)
        self._kept, self._latest = checkpoint, KeptCheckpoint(latest.origin, self.size, latest.root)

    def holds(self, index: int, leaf: bytes) -> bool:
        """In the auditor's checkpoint or, if the leaf came later, in the latest."""
        _, size, root = self._kept if index < self._kept.size else self._latest
        try:
            hashes = merkle.inclusion_proof(self._tree.subtree, index, size)
        except Damaged:
            return False
        return merkle.proves_inclusion(leaf, index, size, hashes) == root


class _Tracer:
    def __init__(self, deal: Deal, log: _Log) -> None:
        self.deal, self.log = deal, log
        self.table, self.game = str(deal.table_id), game_named(deal.table.game)
        self.report = Report()
        self.rows: list[Leaf] = []
        self.transactions: list[TransactionRecord] = []
        self.changes: list[Change] = []

    def trace(self, lot: str) -> Trace:
        wagers = list((self.deal.match or self.deal).wagers.select_related("player").order_by("id"))
        if self._judge_play():
            self._judge_records(wagers)
        if self.deal.match and not self.deal.match.ended_at:
            self.report.note("Its match has not ended, so the entry fees are still in play.")
        proved = self._judge_log()
        verdict = self.report.verdict()
        traced = list(self._traced(wagers))
        return Trace(
            lot, self.deal, traced, self.transactions, proved, verdict.findings, verdict.notes
        )

    def _judge_play(self) -> bool:
        """Returns whether its events could be followed to their end."""
        judge = None
        for span in spans_of(self.deal):
            if not (start := self._start(span.start - 1)):
                return False
            if judge:
                judge.skip_to(start)
            judge = judge or TableJudge(all_games(), start, self.report)
            for record, posted in stored.events_with_transactions(
                self.table, start.version, span[-1]
            ):
                self.rows += (record.leaf, *(one.leaf for one in posted))
                self.transactions += posted
                if step := judge.judge(record, posted):
                    at = datetime.fromisoformat(record.link.at)
                    self.changes += projections.changes(self.game, step, at)
        if judge:
            judge.finish()
        else:
            self.report.fault(Check.CHAIN, Place(self.table), "The log has no event of the deal.")
        return bool(judge and judge.replay)

    def _start(self, version: int) -> Start | None:
        try:
            event_hash = Event.objects.only("hash").get(table=self.deal.table, version=version).hash
            state = keyframes.state_at(self.game, self.table, version)
        except (Event.DoesNotExist, ValueError, LookupError, AttributeError, TypeError):
            detail = "The table's log cannot be replayed as far as this."
            self.report.fault(Check.CHAIN, Place(self.table, version), detail)
            return None
        return Start(self.table, version, event_hash, self.game.name, state)

    def _judge_records(self, wagers: Iterable[Wager]) -> None:
        """The rows that the sample shows must be those that the events make."""
        shown = {(Deal, str(self.deal.id)), *((Wager, str(one.id)) for one in wagers)}
        shown |= {(Shuffle, self.deal.shuffle_id)} if self.deal.shuffle_id else set()
        due = [
            one
            for one in projections.merged(self.changes)
            if one.model is Wager or (one.model, one.id) in shown
        ]
        comparison = Comparison(self.table, self.report)
        comparison.compare(due)
        comparison.conclude()
        for model, id in shown - {(one.model, one.id) for one in due}:
            detail = f"{model.__name__} {id} follows from no event."
            self.report.fault(Check.PROJECTIONS, Place(self.table), detail)

    def _judge_log(self) -> int:
        """Returns how many of its rows are proved to be there."""
        placed, proved = leaves.of_rows(row.id for row in self.rows), 0
        for row in self.rows:
            index, leaf = placed.get(row.id, (self.log.size, b""))
            if index >= self.log.size:
                self.report.note("Some of its rows are not in the transparency log yet.")
            elif leaf[1:33].hex() == row.digest and self.log.holds(index, leaf):
                proved += 1
            else:
                detail = "It is not what the transparency log recorded."
                self.report.fault(Check.LOG, row.place(), detail)
        return proved

    def _traced(self, wagers: Iterable[Wager]) -> Iterator[TracedWager]:
        transactions, posted = defaultdict(list), Counter[tuple[str, str]]()
        for transaction in self.transactions:
            transactions[transaction.reference].append(transaction.id)
            for entry in transaction.entries:
                owner = entry.account.partition(":")[2].rpartition(":")[0]
                posted[transaction.reference, owner] += entry.amount
        for wager in wagers:
            id, player = str(wager.id), str(wager.player_id)
            has_receipt = bool(wager.deal_id) or wager.player_id in self.deal.players
            yield TracedWager(wager, posted[id, player], transactions[id], has_receipt)
