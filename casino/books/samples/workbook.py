"""A sample as one workbook: how it was drawn, its deals, their wagers, postings and findings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urljoin

from django.urls import reverse
from msgspec import Struct

from casino import days
from casino.adminkit.references import page_url
from casino.audit.checks.money import currency_of
from casino.audit.samples import drawing
from casino.audit.samples.drawing import Asked, Draw
from casino.audit.samples.tracing import DealVerdict, traces
from casino.books.reports.files.downloads import MEDIA_TYPES
from casino.books.reports.files.xlsx_file import ROWS_PER_SHEET, Book, Link, written
from casino.books.samples.rows import SampleRow
from casino.evidence.history.records import moment
from casino.evidence.tlog.notes import to_base64
from casino.jobs import requests
from casino.jobs.kinds import File, JobKind, Progress
from casino.jobs.models import Job
from casino.tables.models import Deal
from games.core.money import in_major_units
from games.core.refusals import Refused
from ledger.models import Transaction

PERMISSION = "audit.export_evidence"
# Beyond any of these, a request would take too long, and a worker makes the workbook.
SHORT_DEALS, SHORT_WAGERS, SHORT_PERIOD_DEALS, SHORT_REPLAY_EVENTS = 60, 5000, 100_000, 50_000
MOST_WAGERS = 100_000  # whose entries fit on one sheet

SHEETS = {
    "Deals": (
        *("Number", "Verdict", "Deal id", "Table", "Game", "Started", "Status", "Cards", "Result"),
        *("Wagers", "Currency", "Staked", "Paid", "Posted to players", "Transactions"),
        *("Commitment", "Secret", "Rows proved in the log", "Findings and notes", "Lot", "Page"),
    ),
    "Wagers": (
        *("Number", "Deal id", "Wager id", "Player id", "On", "Status", "Currency"),
        *("Staked", "Paid", "Posted to the player", "Receipt", "Test account"),
    ),
    "Postings": (
        *("Number", "Deal id", "Transaction id", "Time", "Transaction", "Reference", "Event id"),
        *("Account", "Entry", "Currency", "Amount", "Page"),
    ),
    "Findings": ("Number", "Deal id", "Check", "Where", "Finding"),
}
WIDE = {
    *("Cards", "Result", "Commitment", "Secret", "Findings and notes", "Lot", "Page", "Receipt"),
    *("Account", "Reference", "Where", "Finding"),
}


class Order(Struct, frozen=True):
    """`site` is the address that the links start with."""

    asked: Asked
    site: str


def short_draw(asked: Asked) -> Draw | None:
    """None if it is work for a job."""
    drawing.check(asked)
    if drawing.deals_of(asked)[SHORT_PERIOD_DEALS:].exists():
        return None
    draw = drawing.draw(asked)
    is_short = (
        len(draw.drawn) <= SHORT_DEALS
        and draw.count_wagers(at_most=SHORT_WAGERS + 1) <= SHORT_WAGERS
        and draw.count_events_to_replay() <= SHORT_REPLAY_EVENTS
    )
    return draw if is_short else None


def start(order: Order, *, by: Any) -> Job:
    drawing.check(asked := order.asked)
    title = f"A sample of {asked.count} deals, {asked.first_day} to {asked.last_day}"
    return requests.start(kind=SAMPLE_JOB, arguments=order, title=title, by=by)


def file_of(draw: Draw, site: str, progress: Progress | None = None) -> File:
    if draw.count_wagers(at_most=MOST_WAGERS + 1) > MOST_WAGERS:
        detail = f"Those deals have over {MOST_WAGERS:,} wagers. Ask for fewer deals."
        raise Refused("sample_too_large", detail, "count")
    name = f"sample_{draw.asked.first_day}_{draw.asked.last_day}.xlsx"
    chunks = written(lambda book: _Writer(book, site).write(draw, progress or Progress()))
    return File(name, MEDIA_TYPES["xlsx"], chunks)


def _work(order: Order, progress: Progress) -> File:
    return file_of(drawing.draw(order.asked), order.site, progress)


SAMPLE_JOB = JobKind("sample", PERMISSION, Order, _work)


class _Writer:
    def __init__(self, book: Book, site: str) -> None:
        self.book, self.site = book, site
        self.sheets = {name: book.workbook.add_worksheet(name) for name in ("Summary", *SHEETS)}
        self.written = Counter[str]()

    def write(self, draw: Draw, progress: Progress) -> None:
        for name, headings in SHEETS.items():
            self.sheets[name].freeze_panes(1, 0)
            for place, heading in enumerate(headings):
                is_wide = heading in WIDE or heading.endswith(" id")
                self.sheets[name].set_column(place, place, 40 if is_wide else 19)
            self.sheets[name].write_row(0, 0, headings, self.book.bold)
        verdicts, progress.total = Counter[str](), len(draw.drawn)
        for number, trace in enumerate(progress.over(traces(draw)), start=1):
            verdicts[trace.verdict] += 1
            for name, line in self._lines(SampleRow(number, trace)):
                self._add(name, [number, *line])
        self.sheets["Summary"].set_column(0, 1, 50)
        self.sheets["Summary"].write_string(0, 0, "A sample of deals, traced", self.book.bold)
        for fact in _summary(draw, verdicts):
            self._add("Summary", fact)

    def _add(self, sheet: str, line: Sequence[Any]) -> None:
        self.written[sheet] += 1
        if self.written[sheet] > ROWS_PER_SHEET:
            raise Refused("sample_too_large", "It does not fit in a workbook. Ask for fewer deals.")
        self.book.write(self.sheets[sheet], self.written[sheet], line)

    def _lines(self, row: SampleRow) -> Iterator[tuple[str, list[Any]]]:
        trace, id = row.trace, str(row.trace.deal.id)
        yield from (("Deals", line) for line in self._deal_lines(row))
        for one in trace.wagers:
            wager = one.row
            receipt = reverse("admin:deal_receipt", args=[id, wager.player_id])
            yield (
                "Wagers",
                [
                    *(id, str(wager.id), str(wager.player_id), wager.spot, wager.status),
                    *_money(wager.currency, wager.amount, wager.payout, one.posted),
                    self._link(receipt) if one.has_receipt else None,
                    "yes" if wager.player.is_test else "no",
                ],
            )
        for posted in trace.transactions:
            at, page = moment(posted.at), self._link(page_url(Transaction, posted.id))
            for entry in posted.entries:
                yield (
                    "Postings",
                    [
                        *(id, posted.id, at and at.astimezone(days.zone()), posted.kind),
                        *(posted.reference, posted.cause, entry.account, entry.kind),
                        *(*_money(currency_of(entry.account), entry.amount), page),
                    ],
                )
        for finding in trace.findings:
            yield "Findings", [id, finding.check.label, str(finding.place), finding.detail]

    def _deal_lines(self, row: SampleRow) -> Iterator[list[Any]]:
        """A line for each currency, since amounts in two are never added."""
        trace, deal, shuffle = row.trace, row.trace.deal, row.trace.deal.shuffle
        cards = "; ".join(f"{title}: {' '.join(cards)}" for title, cards in row.hands)
        sums = [_money(one.currency, one.staked, one.paid, one.posted) for one in row.sums]
        for currency, *amounts in sums or [_money(deal.table.currency, 0, 0, 0)]:
            wagers = sum(one.row.currency == currency for one in trace.wagers)
            transactions = sum(
                any(currency_of(entry.account) == currency for entry in one.entries)
                for one in trace.transactions
            )
            yield [
                *(trace.verdict, str(deal.id), deal.table.name, deal.table.game),
                *(deal.started_at.astimezone(days.zone()), deal.status, cards, row.story.outcome),
                *(wagers, currency, *amounts, transactions),
                *((shuffle.id, shuffle.secret) if shuffle else ("A physical shoe", "")),
                *(trace.rows_proved, " ".join(row.remarks[:3]), trace.lot),
                self._link(page_url(Deal, deal.id)),
            ]

    def _link(self, path: str) -> Link:
        return Link(urljoin(self.site, path))


def _money(currency: str, *amounts: int | None) -> list[Any]:
    return [currency, *(None if one is None else in_major_units(one, currency) for one in amounts)]


def _summary(draw: Draw, verdicts: Counter[str]) -> list[tuple[Any, ...]]:
    return [
        ("Method", drawing.METHOD),
        ("First day", draw.asked.first_day),
        ("Last day", draw.asked.last_day),
        ("Days and times", days.definition()),
        ("Checkpoint's origin", draw.checkpoint.origin),
        ("Checkpoint's size", draw.checkpoint.size),
        ("Checkpoint's root", to_base64(draw.checkpoint.root)),
        ("Seed", draw.seed),
        ("Deals that might have been drawn", draw.population),
        ("Deals left out: not ended by the checkpoint", draw.left_out),
        ("Deals drawn", len(draw.drawn)),
        *((one.capitalize(), verdicts[one]) for one in DealVerdict),
    ]
