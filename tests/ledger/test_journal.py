from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from django.db import IntegrityError, connection, transaction

from ledger import journal
from ledger.models import Account, CauseType, Entry, Transaction, UnsealedRow
from ledger.postings import AccountName, Leg, Posting, transfer
from tests.support.races import at_once

pytestmark = pytest.mark.django_db

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
BANK = AccountName("bank", "us", "INR", may_overdraw=True)
YEN_BANK = AccountName("bank", "us", "JPY", may_overdraw=True)
PURSE = AccountName("wallet", "a", "INR")
OTHER = AccountName("wallet", "b", "INR")


def post(*leg_lists, at=NOON, key=None):
    cause = journal.Cause(CauseType.PERSON, uuid4())
    postings = [(cause, Posting(key or str(uuid4()), "test", legs)) for legs in leg_lists]
    with transaction.atomic():
        return journal.post(postings, at=at)


def move(source, target, amount):
    return transfer(source, target, amount, "test")


def balance(name):
    return Account.objects.get(code=name.code).balance


def refused(statement, why):
    with pytest.raises(IntegrityError, match=why), transaction.atomic(), connection.cursor() as raw:
        raw.execute(statement)


def entries_sql(transaction_id, *entries, first_position=1):
    rows = ", ".join(
        f"('{transaction_id}', {position}, {Account.objects.get(code=name.code).id},"
        f" {number}, 'raw', {amount}, {after}, '{NOON}')"
        for position, (name, number, amount, after) in enumerate(entries, first_position)
    )
    return (
        "INSERT INTO ledger_entry"
        " (transaction_id, position, account_id, number, kind, amount, balance_after, at)"
        f" VALUES {rows}"
    )


def header_sql(transaction_id, entries):
    return (
        "INSERT INTO ledger_transaction"
        " (id, key, kind, reference, cause_type, cause, at, entry_count)"
        f" VALUES ('{transaction_id}', 'k', 'raw', '', 'person', '{uuid4()}', '{NOON}', {entries})"
    )


def transaction_sql(*entries):
    new = uuid4()
    return f"WITH t AS ({header_sql(new, len(entries))}) {entries_sql(new, *entries)}"


def test_each_entry_has_its_number_and_the_balance_after_it():
    post(move(BANK, PURSE, 500), move(PURSE, OTHER, 200))
    post(move(OTHER, PURSE, 50))
    entries = Entry.objects.filter(account__code=PURSE.code).order_by("number")
    assert list(entries.values_list("number", "amount", "balance_after")) == [
        (1, 500, 500),
        (2, -200, 300),
        (3, 50, 350),
    ]
    assert [balance(name) for name in (BANK, PURSE, OTHER)] == [-500, 350, 150]


def test_a_batch_that_overdraws_posts_nothing_and_says_what_it_needed():
    post(move(BANK, PURSE, 500))
    with pytest.raises(journal.Overdrawn) as short:
        post(move(PURSE, OTHER, 300), move(PURSE, OTHER, 300), move(BANK, PURSE, 900))
    assert (short.value.balance, short.value.needed) == (500, 600)
    assert (balance(PURSE), Transaction.objects.count()) == (500, 1)


def test_a_key_is_posted_once():
    post(move(BANK, PURSE, 500), key="payout")
    with pytest.raises(IntegrityError, match="transaction_posted_once"):
        post(move(BANK, PURSE, 500), key="payout")


def test_a_transaction_balances_in_each_currency_alone():
    with pytest.raises(IntegrityError, match="sum to zero"):
        post((Leg(YEN_BANK, -100, "test"), Leg(PURSE, 100, "test")))


def test_time_never_runs_backwards_in_an_account():
    post(move(BANK, PURSE, 500))
    [late] = post(move(PURSE, OTHER, 1), at=NOON - timedelta(seconds=1))
    assert Transaction.objects.get(id=late).at == NOON


def test_whatever_is_posted_is_queued_for_sealing():
    posted = post(move(BANK, PURSE, 5), move(BANK, OTHER, 5))
    queued = UnsealedRow.objects.filter(source="transaction").values_list("row_id", flat=True)
    assert set(queued) == set(posted)


def test_sound_raw_sql_is_accepted_and_moves_the_balances():
    """The control for the refusals below, which differ from this in one way each."""
    post(move(BANK, PURSE, 500))
    with connection.cursor() as raw:
        raw.execute(transaction_sql((PURSE, 2, -100, 400), (BANK, 2, 100, -400)))
    assert balance(PURSE) == 400


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        ([(PURSE, 2, -100, 400), (BANK, 2, 99, -401)], "sum to zero"),
        ([(PURSE, 2, 100, 600)], "sum to zero"),
        ([(PURSE, 2, 100, 600), (BANK, 2, 100, -400)], "sum to zero"),
        ([(PURSE, 2, -600, -100), (BANK, 2, 600, 100)], "cannot be overdrawn"),
        ([(PURSE, 2, -600, 0), (BANK, 2, 600, 100)], "must follow"),
        ([(PURSE, 3, -100, 400), (BANK, 2, 100, -400)], "must follow"),
        ([(PURSE, 2, -100, 400), (PURSE, 3, 100, 600)], "must follow"),
        ([(PURSE, 2, -100, 401), (BANK, 2, 100, -400)], "must follow"),
        ([(PURSE, 2, 0, 500), (BANK, 2, 0, -500)], "entry_moves_money"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_raw_sql_cannot_unbalance_or_overdraw(entries, why, order):
    post(move(BANK, PURSE, 500))
    refused(transaction_sql(*entries[::order]), why)


def test_raw_sql_cannot_backdate_or_miscount_a_transfer():
    post(move(BANK, PURSE, 500))
    entries = (PURSE, 2, -100, 400), (BANK, 2, 100, -400)
    sound, earlier = transaction_sql(*entries), str(NOON - timedelta(seconds=1))
    refused(sound.replace(str(NOON), earlier), "must follow")
    refused(sound.replace(str(NOON), earlier, 1), "in one statement")
    refused(earlier.join(sound.rsplit(str(NOON), 1)), "in one statement|must follow")
    new = uuid4()
    refused(f"WITH t AS ({header_sql(new, 3)}) {entries_sql(new, *entries)}", "in one statement")


def test_raw_sql_cannot_pass_off_other_entries_as_a_transfer():
    post(move(BANK, PURSE, 500))
    entries, one, other = ((PURSE, 2, -100, 400), (BANK, 2, 100, -400)), uuid4(), uuid4()
    headed = f"WITH t AS ({header_sql(one, 2)})"
    refused(f"{headed} {entries_sql(one, *entries, first_position=2)}", "in one statement")

    with_a_stray = f"{entries_sql(one, *entries)}, ('{one}', 3, 0, 1, 'raw', 5, 5, '{NOON}')"
    refused(f"{headed} {with_a_stray}", "in one statement")

    second_header = header_sql(other, 2).replace("'k'", "'k2'")
    halves = entries_sql(one, *entries).replace(str(one), str(other), 1)
    refused(f"{headed}, u AS ({second_header}) {halves}", "in one statement")


def test_raw_sql_cannot_add_entries_to_an_old_transaction_or_leave_one_empty():
    [old] = post(move(BANK, PURSE, 500))
    more = (PURSE, 2, 100, 600), (BANK, 2, -100, -600)
    refused(entries_sql(old, *more, first_position=3), "in one statement")
    refused(entries_sql(old, *more), "entry_position")
    refused(entries_sql(uuid4(), *more), "in one statement")
    refused(header_sql(uuid4(), 2), "in one statement")


@pytest.mark.parametrize(
    "table",
    [
        "ledger_account",
        "ledger_transaction",
        "ledger_entry",
        "tables_event",
        "tables_secret",
        "staff_stafflog",
    ],
)
def test_raw_sql_cannot_edit_history(table):
    column = "commitment" if table == "tables_secret" else "id"
    refused(f"UPDATE {table} SET {column} = DEFAULT", "never edited")
    refused(f"DELETE FROM {table}", "never edited")
    refused(f"TRUNCATE {table} CASCADE", "never edited")


def test_raw_sql_cannot_set_a_balance():
    post(move(BANK, PURSE, 500))
    refused("UPDATE ledger_account SET balance = 9000", "never edited")
    refused(
        "INSERT INTO ledger_account (code, kind, owner, currency, may_overdraw, balance)"
        " VALUES ('wallet:c:INR', 'wallet', 'c', 'INR', false, 9000)",
        "never edited",
    )


@pytest.mark.django_db(transaction=True)
def test_opposite_transfers_between_new_accounts_do_not_deadlock():
    banks = [AccountName("bank", str(number), "INR", may_overdraw=True) for number in range(4)]

    def circle(order):
        return lambda: [post(*map(move, order, order[1:], [1] * 3)) for _ in range(10)]

    at_once([circle(banks), circle(banks[::-1])] * 4)
    assert [balance(bank) for bank in banks] == [0, 0, 0, 0]
    assert Transaction.objects.count() == 240
