"""Judges the database's accounts, the money in play, and transactions that no event caused."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby

from casino.audit.checks import money, payment_records, payments, requests, seamless
from casino.evidence.history import stored
from casino.evidence.history.findings import Check, Place, Report
from casino.evidence.history.records import Movement, Opening
from casino.evidence.history.stored import Period, stamp, within
from games.core.money import format_money
from ledger import cursors
from ledger.balances import last_entry_before

OPENING = "a.code, a.may_overdraw, coalesce(o.number, 0), coalesce(o.balance_after, 0)"
ACCOUNTS = f"""
    ledger_account a LEFT JOIN LATERAL (
        SELECT number, balance_after {last_entry_before("%(start)s")}
    ) o ON true
"""
MOVEMENTS = f"""
    SELECT {OPENING}, a.entry_count, a.balance, concat_ws(':', a.kind, a.owner, a.currency),
        e.transaction_id::text, e.number, e.amount, e.balance_after, {stamp("e.at")}
    FROM {ACCOUNTS} LEFT JOIN ledger_entry e ON e.account_id = a.id AND e.at >= %(start)s
    ORDER BY a.id, e.number
"""
STRAY_ENTRIES = f"""
    SELECT DISTINCT transaction_id::text FROM ledger_entry e WHERE {within("at")}
        AND NOT EXISTS (SELECT FROM ledger_transaction WHERE id = e.transaction_id)
"""
SHARED_TRANSACTIONS = """
    SELECT after->>'transaction' FROM staff_stafflog WHERE after->>'transaction' IS NOT NULL
    GROUP BY 1 HAVING count(*) > 1
"""
HOLDS_AGAINST_CLAIMS = """
    SELECT owner, currency, coalesce(balance, 0), coalesce(claimed, 0)
    FROM (SELECT owner, currency, balance FROM ledger_account WHERE kind = '{kind}') held
    FULL JOIN (
        SELECT owner::text, currency, sum(amount) AS claimed
        FROM ({claims}) one (owner, currency, amount) GROUP BY 1, 2
    ) claims USING (owner, currency)
    WHERE coalesce(balance, 0) <> coalesce(claimed, 0)
"""
_OPEN_WAGERS = "SELECT table_id, currency, amount FROM tables_wager WHERE status = 'open'"
_WAITING_TICKETS = "SELECT player_id, currency, fee FROM rummy_ticket WHERE status = 'waiting'"
_LEAVING = """
    SELECT player_id, currency, amount FROM payments_withdrawalrequest
    WHERE status IN ('requested', 'approved', 'sent')
    UNION ALL SELECT player_id, currency, amount FROM seamless_movement
    WHERE state = 'waiting' AND is_held
"""
# Each kind of account that holds money for a time, and the claims that must add up to it.
CLAIMS = (
    ("stakes", "open wagers and seats", _OPEN_WAGERS),
    ("tickets", "waiting tickets", _WAITING_TICKETS),
    ("held", "open withdrawals and outbox", _LEAVING),
)
CHIPS_OUTSIDE_MATCHES = """
    SELECT code, balance FROM ledger_account a
    WHERE kind IN ('chip_bank', 'chip_stack') AND balance <> 0 AND NOT EXISTS (
        SELECT FROM tables_match WHERE ended_at IS NULL AND id::text = split_part(a.owner, '/', 1)
    )
"""


def openings(period: Period) -> Iterator[Opening]:
    """Every account that held money as the period began, or that moved during it."""
    moved = f"EXISTS (SELECT FROM ledger_entry WHERE account_id = a.id AND {within('at')})"
    select = f"SELECT {OPENING} FROM {ACCOUNTS} WHERE o.balance_after <> 0 OR {moved} ORDER BY a.id"
    return (Opening(*row) for row in cursors.stream(select, period.bounds))


def check_accounts(report: Report, period: Period, advance: Callable[[int], None]) -> None:
    totals = Counter[str]()
    for account, rows in groupby(cursors.stream(MOVEMENTS, period.bounds), key=lambda row: row[:7]):
        opening, (entry_count, balance, spelled) = Opening(*account[:4]), account[4:]
        movements = (Movement(*row[7:]) for row in rows if row[7])
        closing = money.check_account(opening, movements, report)
        place = Place(account=opening.account)
        if (closing.entry_count, closing.balance) != (entry_count, balance):
            detail = (
                f"It shows {money.money_in(opening.account, balance)} after {entry_count} entries, "
                f"but its entries give {money.money_in(opening.account, closing.balance)} "
                f"after {closing.entry_count}."
            )
            report.fault(Check.BALANCES, place, detail)
        if spelled != opening.account:
            report.fault(Check.BALANCES, place, f"Its kind, owner and currency read {spelled}.")
        totals[money.currency_of(opening.account)] += balance
        advance(1)
    money.check_totals(totals, "balances", report)
    check_stray_entries(report, period)


def check_stray_entries(report: Report, period: Period) -> None:
    for (transaction,) in cursors.stream(STRAY_ENTRIES, period.bounds):
        detail = "It has entries, but is not in the ledger."
        report.fault(Check.POSTINGS, Place(transaction=transaction), detail)


def check_money_in_play(report: Report) -> None:
    for kind, name, claims in CLAIMS:
        statement = HOLDS_AGAINST_CLAIMS.format(kind=kind, claims=claims)
        for owner, currency, *sums in cursors.stream(statement):
            found, due = (format_money(int(one), currency) for one in sums)
            account = f"{kind}:{owner}:{currency}"
            place = Place(table=owner) if kind == "stakes" else Place(account=account)
            report.fault(Check.IN_PLAY, place, f"It holds {found}, but its {name} are {due}.")
    seamless.check(report)
    for account, chips in cursors.stream(CHIPS_OUTSIDE_MATCHES):
        detail = f"It holds {chips} chips, but its match is not running."
        report.fault(Check.IN_PLAY, Place(account=account), detail)


def check_causes(report: Report, period: Period) -> None:
    judges = requests.RequestJudge(report), payments.PaymentJudge(report)
    for row, transactions in stored.staff_rows(period):
        money.check_staff_row(row, transactions, report)
        for judge in judges:
            judge.review(row, transactions)
        if requests.is_altered(row):
            requests.report_altered(row, report)
    for judge in judges:
        judge.finish()
    for transaction in stored.causeless_transactions(period):
        money.report_causeless(transaction, report)
    # These read the whole log, so an audit asks once: of its last period.
    if period.end:
        return
    payment_records.check_against_the_log(report)
    for (named,) in cursors.stream(SHARED_TRANSACTIONS):
        detail = "Several rows of the staff log claim it."
        report.fault(Check.STAFF_LOG, Place(transaction=named), detail)
