"""A hundred thousand players from a CSV and from a workbook, by the command that operators run."""

import csv
import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bcrypt
import xlsxwriter
from django.db.models import Sum

from benchmarks.history import NAMES
from benchmarks.results import under
from benchmarks.stage import Stage
from games.core.money import DECIMALS
from ledger.models import Account

PLAYERS = 100_000
MOST_SECONDS = 120
MOST_MB = 500
_HEADER = (
    *("external_id", "username", "display_name", "email", "country", "date_of_birth"),
    *("password_hash", "currency", "balance", "deposit_limit_month", "excluded_until"),
)
_CURRENCIES = ("INR", "EUR", "JPY", "KWD")


def imports(url: str) -> Iterator[str]:
    staff, due = Stage().user.username, Counter[str]()
    with TemporaryDirectory() as folder:
        for suffix, write in (("CSV", _write_csv), ("XLSX", _write_workbook)):
            write(path := Path(folder, f"players.{suffix}"), _rows(suffix, due))
            result, seconds, megabytes = _run(path, staff, url)
            if result["created"] != PLAYERS or _in_wallets() != due:
                raise SystemExit(f"The import went wrong: {result['errors'][:3]}")
            work = f"Importing {PLAYERS:,} players from {suffix}"
            yield under(work, seconds, MOST_SECONDS, "s")
            yield under("Its peak memory", megabytes, MOST_MB, "MB")


def _rows(prefix: str, due: Counter[str]) -> Iterator[tuple[Any, ...]]:
    """All have a password and a balance, a third have a limit, and one in fifty is excluded."""
    dice, hashed = random.Random(1), bcrypt.hashpw(b"benchmark", bcrypt.gensalt(4)).decode()
    yield _HEADER
    for number in range(PLAYERS):
        name, currency = f"{prefix}.{number}", dice.choice(_CURRENCIES)
        due[currency] += (balance := dice.randrange(1, 10**7))
        yield (
            *(f"{prefix}{number:07}", name, f"{dice.choice(NAMES)} {number}"),
            *(f"{name}@example.com", "IN"),
            date(1960, 1, 1) + timedelta(days=dice.randrange(15_000)),
            *(hashed, currency, balance / 10 ** DECIMALS[currency]),
            "" if number % 3 else 5000,
            "" if number % 50 else date(2099, 3, 31),
        )


def _write_csv(path: Path, rows: Iterator[tuple[Any, ...]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def _write_workbook(path: Path, rows: Iterator[tuple[Any, ...]]) -> None:
    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(path, options) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


def _run(path: Path, staff: str, url: str) -> tuple[dict[str, Any], float, float]:
    """Its result, its seconds from start to exit, and its largest resident size in MB."""
    command = [sys.executable, "-m", "casino", "import_players", path, "--by", staff, "--json"]
    began = time.monotonic()
    with subprocess.Popen(
        command, env=os.environ | {"DATABASE_URL": url}, stdout=subprocess.PIPE
    ) as process:
        assert process.stdout
        result = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    unit = 1 if sys.platform == "darwin" else 1024
    return result, time.monotonic() - began, usage.ru_maxrss * unit / 10**6


def _in_wallets() -> dict[str, int]:
    wallets = Account.objects.filter(kind="wallet").values_list("currency")
    return dict(wallets.annotate(Sum("balance")))
