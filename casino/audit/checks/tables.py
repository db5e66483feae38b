"""Judges one table's log: its hash chain, its play and the money that each event moved."""

from collections import Counter
from collections.abc import Mapping, Sequence

from casino.audit.checks import money
from casino.audit.checks.replay import Replay, Start, Unreadable
from casino.evidence.history.findings import Check, Place, Report
from casino.evidence.history.records import EventRecord, TransactionRecord
from games.core import chain, records
from games.core.books import Books
from games.core.events import Event, ShuffleRetired
from games.core.game import Game, Referee, Unprovable
from games.core.lifecycle import Transition


def matches_digest(record: EventRecord) -> bool:
    try:
        digest = chain.payload_digest(record.salt or "", (record.payload or "").encode())
    except ValueError:
        return False
    return digest == record.link.digest


class Chain:
    def __init__(self, start: Start, report: Report) -> None:
        self.table, self.version, self.hash = start.table, start.version, start.hash
        self._report = report

    def follow(self, record: EventRecord) -> bool:
        """Returns whether the event is the next in line."""
        link, faults = record.link, []
        in_line = (link.table, link.version) == (self.table, self.version + 1)
        if not in_line:
            faults.append(f"It follows version {self.version}: events are missing or out of place.")
        elif link.previous != self.hash:
            faults.append("It is not chained to the event before it.")
        if link.hash != record.hash:
            faults.append("The event does not match its hash.")
        if record.payload is not None and not record.is_lost and not matches_digest(record):
            faults.append("The payload does not match its digest.")
        for fault in faults:
            self._report.fault(Check.CHAIN, record.place, fault)
        self.version, self.hash = link.version, record.hash
        return in_line


class TableJudge:
    """Takes every event in order. `replay` is None once the log can no longer be followed."""

    def __init__(self, games: Mapping[str, Game], start: Start, report: Report) -> None:
        self.chain = Chain(start, report)
        self.replay: Replay | None = None
        self._games, self._report = games, report
        self._has_skipped = False
        self._referee: Referee | None = None
        self._open_wagers: dict[str, tuple[str, int]] = {}  # each one's account, and its amount
        self._in_play = Counter[str]()  # by stakes account
        self._surplus = Counter[str]()
        self._unproved = Counter[str]()  # deals, by the commitment whose secret is still due
        self._lost: EventRecord | None = None  # the first of a deal whose cards cannot be read
        self._last_of_lost = Event()
        report.checked["tables"] += 1
        try:
            self.replay = Replay(games, start)
        except Unreadable as why:
            report.fault(Check.RULES, Place(start.table, start.version), str(why))

    def judge(
        self, record: EventRecord, transactions: Sequence[TransactionRecord]
    ) -> Transition | None:
        self._report.checked["events"] += 1
        for transaction in transactions:
            money.check_transaction(transaction, self._report)
        if not self.chain.follow(record):
            self._give_up(record)
        if record.payload is None:  # withheld: whoever read the bundle says what that means
            self.replay = None
        if record.is_lost:
            self._lost = self._lost or record
        if self.replay is None:
            return None
        try:
            return self._play(self.replay, record, transactions)
        except Unreadable as why:
            fault = str(why)
        except Exception as error:  # its message could quote a card
            fault = f"The rules cannot make sense of the event ({type(error).__name__})."
        self._report.fault(Check.RULES, record.place, fault)
        self._give_up(record)
        return None

    def skip_to(self, start: Start) -> None:
        """For one deal's sake: the referee keeps what it has seen, and misses the rest."""
        self.chain, self._has_skipped = Chain(start, self._report), True
        self.replay = self.replay and Replay(self._games, start)

    def finish(self) -> None:
        if self._lost:
            self._report.fault(Check.CHAIN, self._lost.place, "Its hidden cards cannot be read.")
        if self._unproved and self.replay:
            self._report.note(
                f"{self.replay.state.name} (table {self.chain.table}): the cards of "
                f"{self._unproved.total()} of its deals cannot be recomputed until their "
                "shuffle's secret is published."
            )

    def _play(
        self, replay: Replay, record: EventRecord, transactions: Sequence[TransactionRecord]
    ) -> Transition:
        event, game = replay.decode(record), replay.game
        filed = (getattr(event, "deal_id", None), getattr(event, "match_id", None))
        if filed != (record.deal_id, record.match_id):
            self._report.fault(
                Check.CHAIN, record.place, "It is filed under another deal or match."
            )
        if self._lost and self._lost.deal_id == record.deal_id:
            self._follow_lost_deal(self._lost, event, replay)
        elif replay.begun:
            self._referee = self._referee or game.referee()
            for fault in self._referee.review(replay.state, event):
                row = record.link.id if isinstance(fault, Unprovable) else None
                self._report.fault(Check.RULES, record.place, str(fault), row)
        replay.advance(record, event)
        books = Books(replay.state.id, replay.state.currency)
        money.check_postings(record, game.postings(event, books), transactions, self._report)
        self._tally(replay, event, books)
        if not (self._has_skipped and event.amends):  # another deal's stakes may be in play
            for stakes in {books.stakes.code, *self._in_play}:
                self._reconcile(record, stakes, transactions)
        return Transition(event, replay.state)

    def _follow_lost_deal(self, first: EventRecord, event: Event, replay: Replay) -> None:
        """A key that is lost takes the deal's secret too, and the deal is voided."""
        if not isinstance(event, ShuffleRetired):
            self._last_of_lost = event
            return
        ends = replay.game.records(self._last_of_lost, replay.state)
        statuses = [one.status for one in ends if isinstance(one, records.DealEnded)]
        if statuses == [records.DealStatus.VOID] and not event.secret:
            self._report.note(f"Deal {first.deal_id} was voided when its cards' key was lost.")
        else:
            self._report.fault(Check.CHAIN, first.place, "Its hidden cards cannot be read.")
        self._lost = None

    def _tally(self, replay: Replay, event: Event, books: Books) -> None:
        if isinstance(event, ShuffleRetired):
            self._report.checked["shuffles"] += bool(event.secret)
            self._unproved.pop(event.commitment, None)
        for record in replay.game.records(event, replay.state):
            match record:
                case records.WagerOpened():
                    stakes = books.of(record.currency).stakes.code
                    self._open_wagers[record.id] = stakes, record.amount
                    self._in_play[stakes] += record.amount
                case records.WagerClosed() if record.id in self._open_wagers:
                    stakes, amount = self._open_wagers.pop(record.id)
                    self._in_play[stakes] -= amount
                case records.DealBegan():
                    self._report.checked["deals"] += 1
                    if record.commitment:
                        self._unproved[record.commitment] += 1

    def _reconcile(
        self, record: EventRecord, stakes: str, transactions: Sequence[TransactionRecord]
    ) -> None:
        entries = [entry for t in transactions for entry in t.entries if entry.account == stakes]
        if not entries:
            return
        held = max(entries, key=lambda entry: entry.number).balance_after
        in_play = self._in_play[stakes]
        if held - in_play not in (0, self._surplus[stakes]):  # a standing gap is reported once
            found, due = (money.money_in(stakes, one) for one in (held, in_play))
            detail = f"The table holds {found}, but its open wagers and seats are {due}."
            self._report.fault(Check.IN_PLAY, record.place, detail)
        self._surplus[stakes] = held - in_play

    def _give_up(self, record: EventRecord) -> None:
        if self.replay:
            self._report.note(
                f"Table {self.chain.table} cannot be replayed from version {record.link.version}: "
                "from there on its hashes were checked, but not its play."
            )
        self.replay = None
