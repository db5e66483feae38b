"""Traces one deal with the audit's own checks: its events, rules, postings, records and proof."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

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
    return (_trace(one, draw.checkpoint) for one in draw.drawn)


def _trace(drawn: Drawn, checkpoint: KeptCheckpoint) -> Trace:
    """Again, if the deal was corrected or its shoe or match ended meanwhile."""
    deals = Deal.objects.select_related("table", "shuffle", "match").defer("table__snapshot")
    while True:
        deal = deals.get(id=drawn.deal)
        tracer = _Tracer(deal, spans_of(deal), checkpoint)
        trace = tracer.trace(drawn.lot)
        after = deals.get(id=drawn.deal)
        if (spans_of(after), _changing(after)) == (tracer.spans, _changing(deal)):
            return trace


def _changing(deal: Deal) -> tuple[Any, ...]:
    return deal.result, deal.shuffle and deal.shuffle.secret


class _Tracer:
    def __init__(self, deal: Deal, spans: list[range], checkpoint: KeptCheckpoint) -> None:
        self.deal, self.spans, self.checkpoint = deal, spans, checkpoint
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
        for span in self.spans:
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
        """Proves each row to be in the auditor's checkpoint or, if it came later, in the latest."""
        latest, placed, proved = head.latest(), leaves.of_rows(row.id for row in self.rows), 0
        tree = Tree(latest.size)
        for row in self.rows:
            index, leaf = placed.get(row.id, (latest.size, b""))
            within: Any = self.checkpoint if index < self.checkpoint.size else latest
            if index >= within.size:
                self.report.note("Some of its rows are not in the transparency log yet.")
            elif leaf[1:33].hex() == row.digest and _is_in(tree, within, index, leaf):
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
            id, has_receipt = (
                str(wager.id),
                bool(wager.deal_id) or wager.player_id in self.deal.players,
            )
            yield TracedWager(
                wager, posted[id, str(wager.player_id)], transactions[id], has_receipt
            )


def _is_in(tree: Tree, checkpoint: KeptCheckpoint, index: int, leaf: bytes) -> bool:
    try:
        hashes = merkle.inclusion_proof(tree.subtree, index, checkpoint.size)
    except Damaged:
        return False
    return merkle.proves_inclusion(leaf, index, checkpoint.size, hashes) == checkpoint.root
