"""The whole ledger in Beancount's syntax, in which a debit is positive.

Each day ends with an assertion for every account that moved. It states the balance that the ledger
stored, so `bean-check` proves that the entries add up to it.
"""

import re
from collections.abc import Iterator
from datetime import date, datetime
from itertools import groupby
from operator import itemgetter

from casino import days
from casino.books.chart import CHART, UNCLASSIFIED
from casino.books.reports import queries
from casino.books.reports.columns import Row
from casino.books.reports.entries import ENTRIES, OWNER_NAME, OWNERS
from casino.jobs.kinds import Progress
from casino.runtime.chunks import chunked
from games.core.books import AccountKind
from games.core.currencies import PLAY_MONEY
from games.core.money import in_major_units
from ledger.models import Entry

LINES_PER_CHUNK = 1000
PARENTS = {
    **{kind: heading.path for kind, heading in CHART.items()},
    AccountKind.CHIP_BANK: "Equity:ChipBank",
    AccountKind.CHIP_STACK: "Equity:ChipStack",
}

IN_DAY = "e.at >= %(start)s AND e.at < %(end)s"
ACCOUNTS_MOVED = f"""
    SELECT a.code, {OWNER_NAME} AS owner, a.currency, s.is_new, s.closing FROM (
        SELECT account_id, min(number) = 1 AS is_new,
            (max(ARRAY[number, balance_after]))[2] AS closing
        FROM ledger_entry e WHERE {IN_DAY} GROUP BY account_id
    ) s JOIN ledger_account a ON a.id = s.account_id {OWNERS} ORDER BY a.code
"""
POSTINGS = f"""
    SELECT e.transaction_id, t.kind AS transaction_kind, ledger_opened(t.reference) AS reference,
        e.at, e.kind, e.amount,
        a.code, a.currency
    FROM {ENTRIES} WHERE {IN_DAY} ORDER BY e.at, e.transaction_id, e.position
"""


def chunks(progress: Progress | None = None) -> Iterator[bytes]:
    with queries.snapshot():
        if progress:
            progress.total = Entry.objects.count()
        for batch in chunked(_lines(progress or Progress()), LINES_PER_CHUNK):
            yield "".join(f"{line}\n" for line in batch).encode()


def account_name(code: str) -> str:
    """wallet:0192ab:INR is Liabilities:Wallet:0192AB:INR."""
    kind, _, rest = code.partition(":")
    titled = kind.title().replace("_", "")
    if rest.endswith(f":{PLAY_MONEY}"):  # which is no liability, and no income
        parent = f"Equity:PlayMoney:{titled}"
    else:
        parent = PARENTS.get(kind, f"{UNCLASSIFIED}:{titled}")
    return f"{parent}:{rest.upper().replace('/', ':')}"


def _lines(progress: Progress) -> Iterator[str]:
    yield 'option "title" "Casino ledger"'
    yield f"; Dates are gaming days. {days.definition()}"
    day = _first_day_with_entries(None)
    while day:
        yield from _day(day, progress)
        day = _first_day_with_entries(days.end_of(day))


def _first_day_with_entries(since: datetime | None) -> date | None:
    later = Entry.objects.filter(at__gte=since) if since else Entry.objects.all()
    first = later.order_by("at").values_list("at", flat=True).first()
    return days.day_of(first) if first else None


def _day(day: date, progress: Progress) -> Iterator[str]:
    bounds = {"start": days.start_of(day), "end": days.end_of(day)}
    yield ""
    for account in queries.stream(ACCOUNTS_MOVED, bounds):
        if account["is_new"]:
            yield f"{day} open {account_name(account['code'])} {account['currency']}"
            if account["owner"]:
                yield f"  owner: {_quoted(account['owner'])}"
    entries = progress.over(queries.stream(POSTINGS, bounds))
    for _, postings in groupby(entries, itemgetter("transaction_id")):
        yield from _transaction(day, list(postings))
    yield ""
    for account in queries.stream(ACCOUNTS_MOVED, bounds):
        # An assertion holds at the start of its date. Without "~ 0" it lets one minor unit pass.
        name, currency = account_name(account["code"]), account["currency"]
        closing = in_major_units(-account["closing"], currency)
        yield f"{day + days.ONE_DAY} balance {name} {closing} ~ 0 {currency}"


def _transaction(day: date, postings: list[Row]) -> Iterator[str]:
    head = postings[0]
    yield ""
    yield f"{day} * {_quoted(head['transaction_kind'])}"
    yield f'  id: "{head["transaction_id"]}"'
    yield f'  time: "{head["at"].isoformat()}"'
    if head["reference"]:
        yield f"  reference: {_quoted(head['reference'])}"
    for entry in postings:
        amount = in_major_units(-entry["amount"], entry["currency"])
        yield f"  {account_name(entry['code'])} {amount} {entry['currency']} ; {entry['kind']}"


def _quoted(text: str) -> str:
    on_one_line = re.sub(r"[\x00-\x1f]", " ", text)
    return '"' + on_one_line.replace("\\", "\\\\").replace('"', '\\"') + '"'
