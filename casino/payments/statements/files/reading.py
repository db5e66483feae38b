"""From a file's bytes to its lines and its closing balances."""

import re

from msgspec import Struct

from casino.jobs.kinds import Progress
from casino.jobs.sheets import reading
from casino.jobs.sheets.choices import IGNORE
from casino.jobs.sheets.headers import plain
from casino.jobs.sheets.rows import Problem, Row, Sheet
from casino.payments.statements.files import balances, joining, words
from casino.payments.statements.files.balances import Running
from casino.payments.statements.files.built_in import BuiltIn
from casino.payments.statements.files.entries import FEE, OUTWARD, UNDOING, Entry, entry_of
from casino.payments.statements.files.figures import MEMO, FigureReader, Figures
from casino.payments.statements.files.layouts import FIELDS, Layout, layout_in
from casino.payments.statements.files.moments import Moment, Moments
from casino.payments.statements.files.recognising import Recogniser
from casino.payments.statements.lines import OF_THE_HOUSE, ProviderLine
from casino.payments.statements.models import LineStatus
from games.core.refusals import Malformed

_COMPLETED = LineStatus.COMPLETED.value
_AS_A_NUMBER = re.compile(r"([0-9]{1,3}(?:[,. ][0-9]{3})+|[0-9]+)(?:[.,]0{1,2})?")


class Reading(Struct, frozen=True):
    """`types` and `statuses` are the file's own words, each with its meaning if that is known."""

    sheet: Sheet
    lines: list[ProviderLine] = []
    has_fees: bool = False
    closing_balances: dict[str, int] = {}
    types: dict[str, str] = {}
    statuses: dict[str, str] = {}


def read(content: bytes, layout: Layout, progress: Progress) -> Reading:
    """What is wrong is in the sheet's `problems`."""
    sheet = reading.read(content, FIELDS, layout, known := Recogniser())
    try:
        rows = _Rows(sheet)
    except Malformed as refusal:
        remedy = refusal.attr if refusal.attr in ("column", "zone") else ""
        sheet.give_up(Problem(None, None, refusal.detail, remedy))
        return Reading(sheet)
    progress.total = len(sheet.cells)
    for row in progress.over(sheet):
        rows.take(row)
    _check_signs(sheet, rows.entries)
    closing = balances.after_the_latest(rows.running)
    if built_in := known.built_in:
        _check_originals(sheet, rows.entries, built_in)
        _restore_numbers(rows.entries)
        if built_in.footer:
            closing = balances.in_footers(sheet, built_in.footer, known.footers)
    sheet.note("Rows of a type that is ignored", rows.ignored)
    lines, has_fees = joining.lines_of(rows.entries), rows.has_fees
    _note(sheet, lines, has_fees)
    return Reading(sheet, lines, has_fees, closing, rows.types.met, rows.statuses.met)


class _Rows:
    """What has been read of a sheet so far."""

    def __init__(self, sheet: Sheet) -> None:
        layout = layout_in(sheet)
        self.types, self.statuses = words.types(layout.types), words.statuses(layout.statuses)
        self.entries: list[Entry] = []
        self.running: list[Running] = []
        self.ignored: list[int] = []
        self._figures, self._moments = FigureReader(sheet), Moments(sheet)
        self._only_type = None if "type" in sheet.places else layout.only_type
        self._fee_words = set(map(plain, (layout.fee_words or "").split(","))) - {""}

    @property
    def has_fees(self) -> bool:
        """Fees that are rows of their own count, unless they are all the house's."""
        named = (one for one in self.entries if one.kind not in OF_THE_HOUSE and one.fee)
        return self._figures.states_fees or bool(self._fee_words) or any(named)

    def take(self, row: Row) -> None:
        meaning = self._only_type or self.types.meaning_in(row)
        if meaning == IGNORE or row.word("direction") == MEMO:
            self.ignored.append(row.number)
            if _has_balance(row):
                self._take_balance(row, self._moments.of(row), self._figures.of(row))
            return
        if self._fee_words and row.word("description") in self._fee_words:
            meaning = FEE
        status = self.statuses.meaning_in(row) if row.may_have("status") else _COMPLETED
        moment, figures = self._moments.of(row), self._figures.of(row)
        if moment and figures:
            entry = entry_of(row, meaning, status, moment, figures)
            if not row.faulty:
                self.entries.append(entry)
        if _has_balance(row):
            self._take_balance(row, moment, figures)

    def _take_balance(self, row: Row, moment: Moment | None, figures: Figures | None) -> None:
        if moment and figures:
            balance = self._figures.money(row, "balance", figures.fee_currency) or 0
            moved = figures.amount - (figures.fee or 0)
            self.running.append(Running(figures.fee_currency, moment.at, balance, moved))


def _has_balance(row: Row) -> bool:
    """PayPal has dots where a row leaves the balance as it is."""
    return bool(row.text("balance").strip(".\N{HORIZONTAL ELLIPSIS}"))


def _check_signs(sheet: Sheet, entries: list[Entry]) -> None:
    """Where some of what leaves is negative, a positive settlement or fee may be coming in."""
    unsure = [one for one in entries if one.kind in OUTWARD and not one.figures.is_signed]
    if not layout_in(sheet).signs and any(one.figures.amount < 0 for one in unsure):
        for one in unsure:
            if one.kind in OF_THE_HOUSE and one.amount == one.figures.amount > 0:
                detail = f"This {one.kind} is positive, and other money that leaves is negative."
                detail += " Say whether the sign shows which way it went."
                sheet.problems.append(Problem(one.row, "amount", detail, "signs"))


def _check_originals(sheet: Sheet, entries: list[Entry], built_in: BuiltIn) -> None:
    """A report can be downloaded without the column in which a chargeback names its deposit."""
    headings = built_in.columns.get("original_reference")
    if headings and headings[0] not in sheet.headings and "original_reference" not in sheet.places:
        for one in entries:
            if one.kind in UNDOING:
                detail = f"This {one.kind} does not name its payment. "
                detail += f"Download the report again, with the column {headings[0]}."
                sheet.problems.append(Problem(one.row, "original_reference", detail))


def _restore_numbers(entries: list[Entry]) -> None:
    """No built-in provider's reference has a number's punctuation, which a spreadsheet may add."""
    for one in entries:
        if number := _AS_A_NUMBER.fullmatch(one.reference):
            one.reference = "".join(filter(str.isdigit, number[1]))


def _note(sheet: Sheet, lines: list[ProviderLine], has_fees: bool) -> None:
    if unfinished := sum(line.status != _COMPLETED for line in lines):
        sheet.notes.append(f"Lines that are pending or failed, and moved no money: {unfinished:,}.")
    if foreign := sum(line.has_foreign_fee for line in lines):
        sheet.notes.append(f"Fees in another currency, which were not compared: {foreign:,}.")
    if len(fees := [text for text, name in sheet.headings.items() if name == "fee"]) > 1:
        sheet.note("Columns that add up to the fee", fees)
    if lines and not has_fees:
        sheet.notes.append("No column is read as the fee, so no fee was compared.")
