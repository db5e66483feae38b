"""Somebody else's transaction, left open on the site's database."""

from contextlib import closing

import pytest
from django.db import connection

from casino.operations import alerts
from casino.runtime import database, long_transactions
from ledger import clock, sql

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


def test_an_alert_names_one_that_is_far_behind_until_it_ends(transactional_db, monkeypatch):
    def named():
        return [one.key for one in alerts.long_transaction(clock.now())]

    monkeypatch.setattr(long_transactions, "MOST_COMMITS_BEHIND", 5)
    with closing(database.connect()) as analyst:
        analyst.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        assert named() == []
        for _ in range(6):
            sql.run("SELECT txid_current()")
        assert named() == [analyst.info.backend_pid]
        analyst.execute("COMMIT")
        assert named() == []
