import io
import re
import zipfile
from datetime import UTC, date, datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils.datetime import MAC_EPOCH

from casino.jobs.sheets import limits, reading
from casino.jobs.sheets.choices import Choices
from casino.jobs.sheets.commands import FileCommand
from casino.jobs.sheets.headers import Field
from casino.jobs.sheets.money import parse_amount
from games.core.amounts import Notation, parse_money
from games.core.refusals import Malformed
from tests.support.files import workbook

FIELDS = (
    Field("id", required=True),
    Field("full_name", ("name",)),
    Field("currency"),
    Field("amount", is_money=True),
    Field("day"),
)
CLEAN = """\
id,full_name,currency,amount,day
007,Renée,INR,125000.50,2026-03-17
008,O'Neil,KWD,1.250,2026-04-03
"""
VALUES = [
    ("007", "Renée", 12_500_050, date(2026, 3, 17)),
    ("008", "O'Neil", 1250, date(2026, 4, 3)),
]
HEADER = [field.name for field in FIELDS]


def read(content, **choices):
    """The rows' values, and the problems as they are told."""
    content = content if isinstance(content, bytes) else content.encode()
    sheet = reading.read(content, FIELDS, Choices(**choices))
    values = [
        (
            *(row.identifier("id"), row.text("full_name")),
            *(row.money("amount", row.currency("currency") or "INR"), row.date("day")),
        )
        for row in sheet
    ]
    return values, [str(problem) for problem in FileCommand().errors(sheet)]


def problem(content, **choices):
    [only] = read(content, **choices)[1]
    return only


def changed(*pairs, text=CLEAN):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


SAVED = {
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "decomposed": changed("é", "e\N{COMBINING ACUTE ACCENT}"),
    "old mac": changed("\n", "\r"),
    "tabs": changed(",", "\t"),
    "bars": changed(",", " | "),
    "german": "sep=;\n" + changed(",", ";", "1.250", "1,250", "125000.50", "125.000,50"),
    "lakhs": changed("125000.50", '"₹1,25,000.50"'),
    "rupees": changed("125000.50", '"Rs. 1,25,000.50/-"'),
    "exponent": changed("125000.50", "1.250005E+05", "1.250,", "1.25E+00,"),
    "wide": changed("INR,125", "\uff29nr.,\uff1125"),
    "headings": changed("id,full_name,currency,amount", " ID ,Full Name,CURRENCY,Amount:"),
    "alias": changed("full_name", "name"),
    "shielded ids": changed("007", '="007"', "008", "'008"),
    "title": "Wallets, March\nAs of,2026-03-31\n\n" + CLEAN,
    "preamble": "Wallets\nExported:,2026-03-31,,,\n" + CLEAN,
    "empty rows": changed("\n008", "\n\n,,,,\n  \n008"),
    "units": changed("day\n", "day\n,,,major units,\n"),
    "pages": changed("\n008", "\nid,full_name,currency,amount,day\n008"),
    "totals": CLEAN + "Total,2,INR,125000.50,\nGrand total:,,,125001.75,\nMade by Old Site 4\n",
    "bare totals": CLEAN + ",,,125001.75,\n",
    "day first": changed("2026-03-17", "17/03/2026", "2026-04-03", "03/04/2026"),
    "month first": changed("2026-03-17", "3/17/26", "2026-04-03", "4/3/26 12:00 AM"),
    "month names": changed("2026-03-17", "17. März 2026", "2026-04-03", '"April 3rd, 2026"'),
    "serials": changed("2026-03-17", "46098", "2026-04-03", "20260403"),
    "xlsx": workbook(
        Unused=[],
        Wallets=[
            [],
            ["", *HEADER],
            ["", (7, "000"), "Renée", "INR", 125000.1 + 0.4, (date(2026, 3, 17), "d/m/yy")],
            ["", "008", "O'Neil", "KWD", 1.25, "3-Apr-26"],
            ["", "Total", "", "", 125001.75],
        ],
    ),
    "nulls": changed("\n008", "\nNULL,\\N,NULL,,0000-00-00\n008"),
    "last commas": changed("-17\n", "-17,\n", "-03\n", "-03,\n"),
    "empty column": changed("day\n", "day,Remarks,\n"),
    "bank's sides": changed("125000.50", '"125,000.50 Cr"'),
    "subtotals": changed("\n008", "\nSubtotal,,,125000.50,\n008") + "Subtotal,,,1.25,\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert read(SAVED[way]) == (VALUES, [])


def test_a_date_with_nothing_to_go_by_is_refused_until_its_order_is_given():
    text = changed("2026-04-03", "03/04/2026")
    assert problem(text).startswith("Row 3, day: '03/04/2026' could have the day or the month")
    assert "--dates dmy or mdy" in problem(text)
    assert read(text, dates="dmy") == (VALUES, [])
    assert read(text, dates="mdy")[0][1][3] == date(2026, 3, 4)


def test_dinars_with_nothing_to_go_by_are_refused_until_the_mark_is_given():
    text = changed("125000.50", "125000")
    assert "--decimal point or comma" in problem(text)
    assert [read(text, decimal=mark)[0][1][2] for mark in ("point", "comma")] == [1250, 1_250_000]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (changed("2026-03-17", "17/03/2026", "2026-04-03", "04/30/2026"), "Row 3, day: '04/30"),
        (changed("2026-03-17", "2026"), "Row 2, day: '2026' is not a date"),
        (changed("KWD,1.250", 'EUR,"1,25"'), "Row 3, amount: '1,25' is not a clear amount"),
        (changed("125000.50,", "1,25,000.50,", "1.250", "1.25"), "Row 2: This row has 7 cells"),
        (changed("1.250", "1.23457E+11"), "Row 3, amount: '1.23457E+11' may have been rounded"),
        (changed("008", "1.23457E+17"), "Row 3, id: A spreadsheet has made a number"),
        (changed("Renée", '"Renée'), "Row 2 is not valid CSV"),
        ("full_name,day\na,\n", "Row 1, id: No column is called id. The file has 'full_name', "),
        (changed("day", "Amount"), "Row 1, amount: 'amount' and 'Amount' could both be"),
        (
            workbook(A=[HEADER, ["1", "", "INR", "#N/A"]]),
            "Row 2, amount: This cell holds a spreadsheet's",
        ),
        (workbook(A=[HEADER, ["1", "", "INR", 0.005]]), "Row 2, amount: '0.005' is not a clear"),
        (workbook(A=[HEADER, [123456789012345678]]), "Row 2, id: A spreadsheet has made a number"),
        (workbook(A=[HEADER], B=[HEADER]), "Several sheets hold data: 'A', 'B'. Name the"),
        (workbook(A=[HEADER])[:-30], "The file is damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "This is not a CSV or XLSX file."),
        (Path(__file__).with_name("wallets.xls").read_bytes(), "In the old XLS format, an error"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "The workbook has a pass"),
        ("<html><table><tr><td>id</td></tr></table>", "This is a web page"),
        (
            changed("125000.50", "n/a", "1.250", "1"),
            "Row 2, amount: 'n/a' is not a clear amount. It",
        ),
        (changed("KWD,1.250", "INR,5 Cr"), "Row 3, amount: '5 Cr' is not a clear amount. 'Cr' is"),
        ("id,currency,amount,day\n1,INR,1,000.00,\n", "Row 2: This row has 5 cells"),
        (workbook(A=[HEADER, [(123456789012345678, "0" * 20)]]), "Row 2, id: A spreadsheet has"),
        (workbook(A=[HEADER, ["1", "", "INR", "=2*500"]]), "Row 2, amount: This formula was never"),
        (changed("day\n", "day,Banned\n", "-17", "-17,yes"), "Row 1, Banned: This column is not"),
        (workbook(A=[HEADER, ["1", "", "", "", "", "yes"]]), "Row 1, column F: This column is not"),
        ("id,day,day\n1,,2026-01-01\n", "Row 1, day column C: This column is not known"),
        (workbook(A=[HEADER, ["1"]], B=[["x"]]), "Several sheets hold data: 'A', 'B'."),
        ("006,Ana,INR,5,\n" + CLEAN, "Row 1: This row is above the header, and looks like data"),
        (changed("\n008", "\nBanned from here\n008"), "Row 3: 'Banned from here' may be a remark"),
        (changed("007", "A 7") + "A 9\n", "Row 4: 'A 9' may be a remark, or data."),
        (CLEAN + "total,,INR,7.00,\n", "Row 4: This looks like a row of totals, but is not the"),
        (changed("125000.50", "#REF!", "1.250", "1"), "Row 2, amount: '#REF!' is a spreadsheet's"),
        (b" \n\n", "The file is empty."),
        (b"", "The file is empty."),
        ("c6,,,,2026-03-17\n" + CLEAN, "Row 1: This row is above the header, and looks like data"),
        ("ana,Ana\n" + CLEAN, "Row 1: This row is above the header, and looks like data"),
        ("Ana\nid\nZed\n", "Row 1: This row is above the header, and looks like data"),
        (CLEAN + '"009,Ana Lee,INR,5,"\n', "Row 4: This looks like a whole row in one cell."),
        (CLEAN + "009\tAna\tINR\t5\n", "Row 4: This looks like a whole row in one cell."),
        ("9;Ana Lee;INR;5\n" + CLEAN * 3, "Row 1: This looks like a whole row in one cell."),
        ("id,amount\nsum,0\numa,5\n", "Row 2: This adds up as totals do, but may be data."),
        ("id,amount\numa,0\nvik,0\nSum,0\n", "Row 4: This adds up as totals do, but may be"),
        ("id,amount\numa,5\nsum,5\n", "Row 3: This adds up as totals do, but may be data."),
        ("id,amount\na,2\nb,3\nsum,5\nc,1\n", "Row 4: This adds up as totals do, but may be"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_place_and_cause(content, told):
    assert problem(content).startswith(told)


def test_an_encoding_or_a_sheet_can_be_named():
    russian = changed("Renée", "Иван").encode("cp1251")
    guessed = reading.read(russian, FIELDS, Choices())
    assert repr(next(iter(guessed)).text("full_name")) in guessed.notes[0]
    assert read(russian, encoding="windows-1251")[0][0][1] == "Иван"
    assert problem(russian, encoding="utf-8").startswith("The file cannot be read in an encoding")
    assert problem(russian, encoding="zlib").endswith("called 'zlib'. Use --encoding NAME.")
    book = workbook(A=[HEADER, ["1"]], B=[HEADER, ["2"]])
    assert read(book, sheet="b")[0][0][0] == "2"
    assert reading.read(book, FIELDS, Choices(sheet="b")).notes == ["Sheets that are ignored: 'A'."]


def test_a_file_from_an_old_mac_keeps_its_accents():
    names = ["João Conceição", "André Müller", "Inês Araújo"]
    text = "id,full_name\r" + "".join(f"{id},{name}\r" for id, name in enumerate(names))
    assert [row[1] for row in read(text.encode("mac_roman"))[0]] == names


def edited(rows, edit):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    edit(book.active)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def repacked(content, change):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(*change(name, old.read(name)))
    return out.getvalue()


def test_a_hidden_row_is_read_or_ignored_only_on_purpose():
    book = edited([HEADER, ["1"], ["2"], ["3"]], lambda it: it.row_dimensions.group(3, hidden=True))
    assert problem(book).startswith("Row 3: This row is hidden. Read it, or ignore it. Use --read")
    for choice, ids in (({"read_rows": "hidden"}, "123"), ({"ignore_rows": "hidden, 4-9"}, "1")):
        values, problems = read(book, **choice)
        assert ("".join(row[0] for row in values), problems) == (ids, [])
    assert problem(book, ignore_rows="some").startswith("'some' is not a row's number")


def test_a_merged_cell_counts_for_each_of_its_rows_and_for_one_column():
    rows = [HEADER, ["1", "Ana", "INR", 5], ["2", "Bo", "INR"], ["3", "Cy", "INR"]]
    values, problems = read(edited(rows, lambda sheet: sheet.merge_cells("D2:D3")))
    assert ([row[2] for row in values], problems) == ([500, 500, None], [])
    across = edited(rows, lambda sheet: sheet.merge_cells("D2:E2"))
    assert problem(across).startswith("Row 2, day: This cell is merged")


def test_a_formula_counts_only_if_it_was_calculated():
    book = edited([HEADER, ["1", "", "INR", "=5-5"]], lambda sheet: None)
    assert problem(book).startswith("Row 2, amount: This formula was never calculated")

    def calculate(name, xml):
        return name, re.sub(
            rb"<v ?/>|<v></v>", b"<v>0</v>", xml.replace(b'fullCalcOnLoad="1"', b"")
        )

    assert read(repacked(book, calculate)) == ([("1", "", 0, None)], [])


def test_a_bare_serial_counts_from_its_workbooks_epoch():
    book = edited([["id", "day"], ["1", 44636]], lambda it: setattr(it.parent, "epoch", MAC_EPOCH))
    assert read(book)[0][0][3] == date(2026, 3, 17)


def test_parts_may_be_named_with_backslashes():
    book = repacked(SAVED["xlsx"], lambda name, xml: (name.replace("/", "\\"), xml))
    assert read(book) == (VALUES, [])


def test_a_workbook_of_any_shape_is_refused_under_the_cap(monkeypatch):
    def with_rows(rows):
        book, end = workbook(A=[["id", "x" * 30_000]]), b"</sheetData>"
        return repacked(book, lambda name, xml: (name, xml.replace(end, rows + end)))

    unplaced = with_rows(b'<row r="1000000">' + b"<c><v>1</v></c>" * 60 + b"</row>")
    assert problem(unplaced).startswith("The file has over 200,000 rows.")
    monkeypatch.setattr(limits, "MOST_MEMORY_BYTES", 150 * 1024**2)
    one_text_many_times = with_rows(b'<row><c t="s"><v>1</v></c></row>' * 10_000)
    assert problem(one_text_many_times).startswith("The file takes too much memory or time")


def test_three_digits_after_a_mark_are_asked_about_unless_any_amount_shows_the_mark():
    def balances(limit, **choices):
        fields = (Field("id"), Field("balance", is_money=True), Field("limit", is_money=True))
        sheet = reading.read(
            f"id;balance;limit\n1;31.422;{limit}".encode(), fields, Choices(**choices)
        )
        return [row.money("balance", "EUR") for row in sheet], [
            one.remedy for one in sheet.problems
        ]

    assert balances("100") == ([None], ["decimal"])
    assert balances("100.50") == ([None], [""])
    assert balances("100,50") == balances("100", decimal="comma") == ([3_142_200], [])


def test_a_row_is_the_totals_only_if_it_adds_up_and_nobody_says_otherwise():
    text = "id,currency,amount\numa,INR,100\nsum,INR,250\ntotal.win,INR,350\nvik,INR,.47\n"
    ids = ["uma", "sum", "total.win", "vik"]
    assert [row[0] for row in read(text + "sum,INR,700.47\n")[0]] == ids
    assert [row[0] for row in read(text + "sum,INR,700.47\n", read_rows="6")[0]] == [*ids, "sum"]
    assert read(text + "Total,INR,9\n", ignore_rows="6") == (read(text)[0], [])


@pytest.mark.parametrize("other", ["Amount %", "amount (#)", "Amount-", "Amount"])
def test_ignoring_one_heading_leaves_its_lookalike(other):
    text = f"id,{other},amount\n1,4.50,9.00\n"
    assert read(text, columns={other: "ignore"}) == ([("1", "", 900, None)], [])


def test_a_player_called_total_is_a_row_of_data():
    assert [row[:2] for row in read(CLEAN + "9,Total,INR,5,\n")[0]][2:] == [("9", "Total")]


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2026-03-17T23:58:01Z", datetime(2026, 3, 17, 23, 58, 1, tzinfo=UTC)),
        ("17 Mar 2026 11:58 PM UTC", datetime(2026, 3, 17, 23, 58, tzinfo=UTC)),
        ("2026-03-17 00:00:00.000 -03:30", datetime(2026, 3, 17, 3, 30, tzinfo=UTC)),
    ],
)
def test_a_time_keeps_its_offset(text, moment):
    assert read(f"id,day\n1,{text}\n")[0][0][3] == moment


def test_each_limit_is_refused_by_name(monkeypatch):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 20_000)
    far_apart = workbook(A=[HEADER, *[[]] * 30_000, [*[""] * 150, "stray"]])
    assert problem(far_apart).startswith("The file has over 4,000,000 cells.")
    assert problem("id" + ",a" * 200).startswith("The file has over 200 columns.")
    monkeypatch.setattr(limits, "MOST_UNPACKED_BYTES", 10_000)
    assert problem(packed.getvalue()).startswith("The file unpacks to over")
    monkeypatch.setattr(limits, "MOST_ROWS", 2)
    assert read(CLEAN) == (VALUES, [])
    for rows in (1, 500):
        assert problem(CLEAN + "9,a\n" * rows).startswith("The file has over 2 rows.")
    monkeypatch.setattr(limits, "MOST_BYTES", 10)
    assert problem(CLEAN).startswith("The file is over")


@settings(max_examples=30, deadline=None)
@given(st.sampled_from(["clean", "xlsx"]), st.integers(0), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(way, place, noise):
    whole = SAVED[way].encode() if way == "clean" else SAVED[way]
    place %= len(whole)
    assert any(read(whole[:place] + noise + whole[place + len(noise) :]))


@given(
    st.from_regex(r"-?([0-9]{1,7}|[0-9]{1,3}(,[0-9]{3}){1,2})(\.[0-9]{1,4})?", fullmatch=True),
    st.sampled_from(["JPY", "INR", "KWD"]),
    st.sampled_from([Notation.DECIMAL_POINT, Notation.DECIMAL_COMMA, Notation.UNKNOWN]),
)
def test_a_plain_cell_is_the_amount_that_parse_money_makes_of_it(text, currency, notation):
    def outcome(parse):
        try:
            return parse(text, currency, notation)
        except Malformed as unclear:
            return unclear.code

    assert outcome(parse_amount) == outcome(parse_money)
