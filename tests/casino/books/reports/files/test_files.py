import csv
import io
import os
import subprocess
import sys
from collections import Counter
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from beancount import loader
from beancount.core.data import Transaction
from django.core.management import CommandError, call_command

from casino.books.reports.catalogue import REPORTS
from casino.books.reports.files import xlsx_file
from casino.books.reports.files.beancount_file import account_name
from casino.players.cashier import deposit
from games.core.money import decimals
from tests.support.trading import BOTH, SECOND, taken_by

AWKWARD = ["=1+1", "+1", "-1", "@SUM(A1)", "'x", "<r><t>a&b</t></r>", 'é, "नमस्ते"\nnext', "007"]


def download(person, route, **filters):
    response = person.request("GET", route, filters)
    assert response.status_code == 200
    assert response.streaming
    return b"".join(response.streaming_content)


def csv_rows(person, slug, **filters):
    text = download(person, f"reports/{slug}/csv", **filters).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def workbook(person, slug, **filters):
    return openpyxl.load_workbook(io.BytesIO(download(person, f"reports/{slug}/xlsx", **filters)))


def column(sheet, label):
    return next(cells[1:] for cells in sheet.columns if cells[0].value.startswith(label))


def test_text_stays_text_in_both_kinds_of_file(cashier, asha, auditor):
    for text in AWKWARD:
        cashier.post(f"players/{asha.id}/deposits", amount=1, currency="INR", reference=text)
    guarded = [f"'{text}" for text in AWKWARD[:5]] + AWKWARD[5:]
    lines = csv_rows(auditor, "statement", player="asha")
    assert [line["Reference"] for line in lines[2:-1]] == guarded
    cells = column(workbook(auditor, "statement", player="asha")["Rows"], "Reference")[2:-1]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in AWKWARD]


def test_files_hold_the_reports_rows_in_major_units(trading, auditor, settings):
    revenue = [line["Gross revenue"] for line in csv_rows(auditor, "tables", **BOTH)]
    assert revenue == ["-9.00", "2.00", "-1000"]
    book = workbook(auditor, "tables", **BOTH)
    assert [cell.value for cell in column(book["Rows"], "Gross revenue")] == [-9, 2, -1000]
    assert ("INR", 56, 63) in [row[:3] for row in book["Summary"].values]

    lines = csv_rows(auditor, "statement", player="asha", **SECOND)
    assert [(line["Time"], line["Balance"]) for line in (lines[0], lines[-1])] == [
        ("Opening balance", "6.50"),
        ("Closing balance", "19.00"),
    ]
    settings.CASINO_DAY_TIME_ZONE = "Asia/Kolkata"
    assert csv_rows(auditor, "journal", **BOTH)[0]["Time"] == "2025-03-10T17:30:00+05:30"
    first = column(workbook(auditor, "journal", **BOTH)["Rows"], "Time (Asia/Kolkata)")[0]
    assert first.value == datetime.fromisoformat("2025-03-10T17:30")


def test_an_amount_too_long_for_excel_is_written_as_text(asha, ravi, cashier, auditor):
    by = cashier.user
    for player, amount in ((asha, 999_999_999_999_999), (ravi, 999_999_999_999_902)):
        deposit(player=player.user.player, amount=amount, currency="USD", reference="", by=by)
    sheet = workbook(auditor, "trial-balance", currency="USD")["Rows"]
    assert [cell.value for cell in column(sheet, "Balance")] == [
        "-19999999999999.01",
        9_999_999_999_999.99,
        9_999_999_999_999.02,
    ]


def test_rows_beyond_a_sheets_limit_go_on_the_next(new_player, auditor, monkeypatch):
    monkeypatch.setattr(xlsx_file, "ROWS_PER_SHEET", 3)
    for amount in (100, 200, 300):
        new_player(balance=amount)
    book = workbook(auditor, "journal")
    assert book.sheetnames == ["Rows", "Rows 2", "Summary"]
    amounts = [[cell.value for cell in column(sheet, "Amount")] for sheet in book.worksheets[:2]]
    assert amounts == [[-1, 1, -2], [2, -3, 3]]


def test_an_empty_period_says_no_activity_in_every_form(asha, ravi, auditor):
    for slug in REPORTS:
        filters = taken_by(slug, last_day="2001-01-01", player="asha", rival="ravi")
        assert auditor.get(f"reports/{slug}", **filters)["note"] == "No activity"
        firsts = [next(iter(line.values())) for line in csv_rows(auditor, slug, **filters)]
        assert firsts == [] if REPORTS[slug].plain_csv else "No activity" in firsts
        assert "No activity" in [
            row[0] for row in workbook(auditor, slug, **filters)["Rows"].values
        ]


def test_a_file_is_named_for_its_report_and_its_days(auditor):
    response = auditor.request("GET", "reports/journal/csv", BOTH)
    name = "journal_2025-03-10_2025-03-11.csv"
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'


def test_bean_check_accepts_the_export_and_its_balances_are_the_trial_balance(
    trading, auditor, tmp_path
):
    trading.rummy.seat(trading.asha, trading.ravi)  # so that chips are out, too
    file = tmp_path / "ledger.beancount"
    call_command("beancount", file, stdout=io.StringIO())
    assert file.read_bytes() == download(auditor, "ledger/beancount")
    bean_check = Path(sys.executable).with_name("bean-check")
    checked = subprocess.run([bean_check, file], capture_output=True, text=True)
    assert (checked.returncode, checked.stdout, checked.stderr) == (0, "", "")

    balances = Counter()
    for entry in loader.load_string(file.read_text())[0]:
        for posting in entry.postings if isinstance(entry, Transaction) else ():
            balances[posting.account] += posting.units.number
    assert {name: amount for name, amount in balances.items() if amount} == {
        account_name(row["account"]): Decimal(-row["balance"]).scaleb(-decimals(row["currency"]))
        for row in auditor.all("ledger/trial-balance")
    }

    one_paisa_more = file.read_text().replace("2.50 INR ; adjustment", "2.51 INR ; adjustment")
    faults = loader.load_string(one_paisa_more)[1]
    assert [fault.message.startswith("Balance failed") for fault in faults] == [True, True]


def test_an_export_that_cannot_be_written_says_why(db, tmp_path):
    with pytest.raises(CommandError, match="No such file or directory"):
        call_command("beancount", tmp_path / "missing" / "ledger.beancount")
    with pytest.raises(CommandError, match="is a folder"):
        call_command("beancount", tmp_path)


def test_an_export_replaces_no_pipe_and_no_file_but_its_own(db, tmp_path):
    pipe, neighbour = tmp_path / "pipe", tmp_path / "ledger.part"
    os.mkfifo(pipe)
    neighbour.write_text("Mine")
    with pytest.raises(CommandError, match="not an ordinary file"):
        call_command("beancount", pipe)
    call_command("beancount", tmp_path / "ledger", stdout=io.StringIO())
    assert (pipe.is_fifo(), neighbour.read_text()) == (True, "Mine")
