"""Somebody else's transaction, left open on the site's database."""

from contextlib import closing

import pytest
from django.db import connection

from casino.operations import alerts
from casino.runtime import database, long_transactions
from ledger import clock, sql
from tests.support.servers import wait_until

SETTING = "idle_in_transaction_session_timeout"


@pytest.fixture
def alter(transactional_db):
    def alter(change):
        with connection.cursor() as cursor:
            cursor.execute(f'ALTER DATABASE "{connection.settings_dict["NAME"]}" {change}')

    alter(f"RESET {SETTING}")
    yield alter
    alter(f"RESET {SETTING}")


def limit_of_a_new_session():
    with database.connect() as session:
        return session.execute(f"SHOW {SETTING}").fetchone()[0]


@pytest.mark.parametrize(("own", "then"), [("DEFAULT", "20s"), ("0", "0"), ("'1h'", "1h")])
def test_the_database_ends_an_idle_one_unless_it_has_its_own_rule(alter, own, then):
    alter(f"SET {SETTING} TO {own}")
    long_transactions.end_forgotten_ones()
    assert limit_of_a_new_session() == then


def test_a_command_starts_on_a_database_that_takes_no_writes(alter):
    database.take_start_steps()
    alter(f"RESET {SETTING}")
    sql.run("SET default_transaction_read_only = on")
    try:
        database.take_start_steps()
    finally:
        sql.run("RESET default_transaction_read_only")
    assert limit_of_a_new_session() == "0"


def named():
    return [one.key for one in alerts.long_transaction(clock.now())]


@pytest.mark.parametrize(
    "opening",
    ["BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1", "BEGIN; SELECT txid_current()"],
    ids=["reads", "has written"],
)
def test_an_alert_names_one_that_is_far_behind_until_it_ends(
    transactional_db, monkeypatch, opening
):
    monkeypatch.setattr(long_transactions, "MOST_COMMITS_BEHIND", 5)
    with closing(database.connect()) as analyst:
        analyst.execute(opening)
        assert named() == []
        for _ in range(6):
            sql.run("SELECT txid_current()")
        assert named() == [analyst.info.backend_pid]
        analyst.execute("COMMIT")
        assert named() == []


def test_a_long_vacuum_holds_nothing_back_and_raises_no_alert(transactional_db, monkeypatch):
    monkeypatch.setattr(long_transactions, "MOST_COMMITS_BEHIND", 5)
    with closing(database.connect()) as cleaner:
        cleaner.execute("SET vacuum_cost_delay = 100; SET vacuum_cost_limit = 1")
        cleaner.pgconn.send_query(b"VACUUM (DISABLE_PAGE_SKIPPING) pg_attribute")
        try:
            wait_until(lambda: sql.run("SELECT FROM pg_stat_progress_vacuum"), "it to begin", 10)
            for _ in range(6):
                sql.run("SELECT txid_current()")
            assert named() == []
        finally:
            cleaner.cancel()
