"""The accountant's journal, as Debian's hledger reads it."""

import csv
import subprocess
from collections import Counter
from decimal import Decimal

import pytest

from casino.books.chart import CHART
from games.core.books import AccountKind
from games.core.money import in_major_units
from tests.support.admin_forms import send
from tests.support.trading import BOTH

# Each line is posted against one account, which is empty again only if the lines balance.
RULES = """\
skip 1
fields date, account1, amount1-in, amount1-out, code, description, _
currency %code
account2 unbalanced
"""
CODES = {"wallet": "2100", "held": "2100", "clearing": "1000", "clearing:upi": "1210 UPI"}
CODES |= {"house": "4000", "house:JPY": "4001", "fees:upi:INR": "6100"}


@pytest.fixture
def books(trading, upi, manager):
    """With a match running, whose chips are in the ledger."""
    asha, ravi, rummy = trading.asha, trading.ravi, trading.rummy
    upi.deposit(asha, 123_456_789, "pay_1", fee=200)
    upi.settle(120_000_000, "set_1")
    upi.withdrawal(asha, 300)
    rummy.seat(asha, ravi)
    manager.post("account-codes", codes=CODES)


def journal(person, **filters):
    answer = person.request("GET", "reports/general-journal/csv", filters)
    return b"".join(answer.streaming_content).decode()


def hledger_balances(text, folder, *query):
    (folder / "journal.csv").write_text(text)
    (folder / "journal.csv.rules").write_text(RULES)
    command = ["hledger", "-f", folder / "journal.csv", "balance", "-NO", "csv", "--layout=bare"]
    printed = subprocess.run([*command, *query], capture_output=True, text=True, check=True).stdout
    return {
        (row["account"], row["commodity"]): Decimal(row["balance"])
        for row in csv.DictReader(printed.splitlines())
    }


def code_of(row):
    kind, provider = row["account_kind"], "upi" if row["owner"] == "UPI" else ""
    keys = (f"{kind}:{provider}:INR", f"{kind}:{provider}", f"{kind}:{row['currency']}", kind)
    return next((CODES[key] for key in keys if key in CODES), CHART[kind].path)


@pytest.mark.slow
@pytest.mark.parametrize("per", ["day", "month"])
def test_hledger_reads_it_and_agrees_with_the_trial_balance(books, auditor, tmp_path, per):
    text = journal(auditor, per=per, **BOTH)
    for day, after in [(BOTH["last_day"], "2025-03-12"), (BOTH["first_day"], "2025-03-11")]:
        due = Counter()
        for row in auditor.all("reports/trial-balance", last_day=day):
            if row["currency"] != "CHIPS":
                due[code_of(row), row["currency"]] -= in_major_units(
                    row["balance"], row["currency"]
                )
        expected = {key: amount for key, amount in due.items() if amount}
        if per == "month" and day == BOTH["first_day"]:
            expected = {}  # a month's lines are dated at its end
        assert hledger_balances(text, tmp_path, "--end", after) == expected


def test_the_file_is_plain_and_has_no_chips(books, auditor):
    assert any(row["currency"] == "CHIPS" for row in auditor.all("reports/trial-balance"))
    header, *lines = journal(auditor).splitlines()
    assert header == "date,account,debit,credit,currency,description,account_name"
    assert [line for line in lines if "ettlement" in line] == [
        "2025-03-11,Assets:Bank,1200000.00,0.00,INR,Provider settlement,Bank",
        "2025-03-11,1210 UPI,0.00,1200000.00,INR,Provider settlement,Clearing: UPI",
    ]
    assert not any("CHIPS" in line for line in lines)
    assert journal(auditor, last_day="2001-01-01").splitlines() == [header]


def test_each_month_is_a_journal_dated_at_its_end(upi, asha, auditor, clock):
    first = clock.time.date()
    upi.settle(100, "set_1")
    clock.advance(days=31)
    upi.settle(200, "set_2")
    rows = auditor.all("reports/general-journal", per="month", first_day=first)
    banked = [row for row in rows if row["account"] == "Assets:Bank"]
    assert [row["debit"] for row in banked] == [100, 200]
    assert banked[0]["date"][:7] == f"{first:%Y-%m}"
    assert (int(banked[0]["date"][8:]) >= 28, banked[1]["date"]) == (True, str(clock.time.date()))
    assert [one["amount"] for one in auditor.all(banked[1]["links"]["amount"])] == [-200]


def test_finance_maps_its_codes_once(upi, manager, auditor, admin_as):
    browser, page = admin_as(manager), "/admin/account-codes/"
    assert "begins with a letter" in send(browser, page, wallet="=1+1").text
    send(browser, page, **{"wallet": " 2100 ", "clearing:upi": "1210"})
    assert manager.post("account-codes", codes={"wallet": "", "bank:USD": "1001"})["codes"] == {
        "bank:USD": "1001",
        "clearing:upi": "1210",
    }
    for key in ("chip_bank", "wallet:upi", "clearing:none", "bank:CHIPS", "bank:USD:USD"):
        assert manager.refusal("account-codes", codes={key: "1"}) == (400, "unknown_account")
    assert 'value="1001"' in admin_as(auditor).get(page).text


def test_every_kind_of_money_account_is_in_the_chart_and_no_menu_offers_chips(
    books, auditor, admin_as
):
    assert set(AccountKind) - set(CHART) == {"chip_bank", "chip_stack", "play_money"}
    menu = admin_as(auditor).get("/admin/reports/journal/").context["form"]["currency"]
    assert [code for code, _ in menu.field.widget.choices] == ["", "INR", "JPY"]
