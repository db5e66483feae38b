"""Cost is counted in rows that PostgreSQL reads, which no busy machine can disturb."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

from casino import days
from casino.books.reports import day_sums, overview, results
from casino.books.reports.catalogue import REPORTS
from casino.books.reports.filters import Filters
from games.core.books import Books
from ledger import journal, sql

START = datetime(2020, 1, 1, tzinfo=UTC)
# Each deal is one event, whose transaction takes a stake of 100 and loses it.
DEALS = """
    SET LOCAL session_replication_role = replica;
    CREATE TEMPORARY TABLE made AS
    SELECT n, lpad(to_hex(n), 32, '0')::uuid AS id, %(start)s + (n - 1) * %(gap)s AS at
    FROM generate_series(%(first)s, %(last)s) n;
    INSERT INTO tables_deal (id, table_id, number, status, rules, players, started_at)
    SELECT id, %(table)s, n, 'finished', '{}', '{}', at FROM made;
    INSERT INTO tables_event (id, table_id, version, type, schema_version, payload, at, deal_id,
        salt, digest, previous, hash)
    SELECT id, %(table)s, -n, 'deal_settled', 1, '{}', at, id, '', '', '', '' FROM made;
    INSERT INTO ledger_transaction (id, key, kind, reference, cause_type, cause, at, entry_count)
    SELECT id, id, 'settlement', id, 'event', id, at, 4 FROM made;
    INSERT INTO ledger_entry
        (transaction_id, position, account_id, number, kind, amount, balance_after, at)
    SELECT id, leg.*, at FROM made, LATERAL (VALUES
        (1, %(wallet)s, n, 'stake', -100, 1e12 - 100 * n),
        (2, %(stakes)s, 2 * n - 1, 'stake', 100, 100),
        (3, %(stakes)s, 2 * n, 'stake_lost', -100, 0),
        (4, %(house)s, n, 'stake_lost', 100, 100 * n)
    ) leg;
    UPDATE ledger_account SET last_entry_at = (SELECT max(at) FROM made)
    WHERE id IN (%(wallet)s, %(stakes)s, %(house)s);
    DROP TABLE made;
    ANALYZE ledger_account, ledger_entry, ledger_transaction, tables_event, tables_deal;
"""
PAST_MATCHES = """
    INSERT INTO ledger_account (code, kind, owner, currency, may_overdraw)
    SELECT 'chip_bank:' || n || ':CHIPS', 'chip_bank', n, 'CHIPS', true
    FROM generate_series(1, 3000) n;
    ANALYZE ledger_account;
"""
WALLETS = """
    SET LOCAL session_replication_role = replica;
    INSERT INTO ledger_account (code, kind, owner, currency, may_overdraw, balance, last_entry_at)
    SELECT 'wallet:' || id || ':INR', 'wallet', id, 'INR', false, 100, '2020-01-01'
    FROM (SELECT gen_random_uuid() AS id FROM generate_series(1, 3000)) made;
    ANALYZE ledger_account;
"""
ROWS_READ = "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables"
DAILY = sorted(REPORTS.keys() - {"statement", "pair-deals"})


def add_deals(table, player, *, first, last, per_day):
    """Returns the gaming day of the last."""
    books, gap = Books(table.id, "USD"), timedelta(days=1) / per_day
    names = {"wallet": books.wallet(player.id), "stakes": books.stakes, "house": books.house}
    locked = journal.lock(names.values())
    values = {"start": START, "gap": gap, "first": first, "last": last, "table": table.id}
    with connection.cursor() as cursor:
        cursor.execute(DEALS, values | {key: locked[name].id for key, name in names.items()})
    return days.day_of(START + (last - 1) * gap)


def readers(day):
    def report(slug):
        asked = Filters(day if REPORTS[slug].has_period else None, day)
        return lambda: results.page(REPORTS[slug], asked, cursor=None, limit=100)

    def home():
        return overview.takings_by_day(day), overview.player_liability(), overview.large_wins(day)

    return {slug: report(slug) for slug in DAILY} | {"home": home}


def rows_read(read):
    [(before,)] = sql.run(ROWS_READ)
    read()
    return int(sql.run(ROWS_READ)[0][0] - before)


def test_a_day_is_reported_without_reading_the_history(new_baccarat, asha, clock, monkeypatch):
    monkeypatch.setattr(overview, "ENTRIES_PER_MARK", 10)
    day = add_deals(new_baccarat(currency="USD"), asha, first=1, last=3000, per_day=20)
    clock.time = days.end_of(day) - timedelta(seconds=1)
    import_string(settings.CELERY_BEAT_SCHEDULE["keep-running-totals"]["task"])()
    costs = {name: rows_read(read) for name, read in readers(day).items()}
    assert overview.takings_by_day(day)["USD"][-1].turnover == 2000
    assert costs["tables"] >= 80
    # One pass over the entries, transactions, events or deals would read 3000 or more.
    assert {name: rows for name, rows in costs.items() if rows > 1000} == {}


def test_the_trial_balance_of_a_currency_reads_no_chip_account(asha):
    with connection.cursor() as cursor:
        cursor.execute(PAST_MATCHES)

    def cost(**filters):
        report, asked = REPORTS["trial-balance"], Filters(**filters)
        return rows_read(lambda: results.page(report, asked, cursor=None, limit=100))

    assert cost(currency="INR") < 100 < 3000 < cost()


def test_a_month_is_reported_from_the_sums_of_its_days(new_baccarat, asha, clock):
    day = add_deals(new_baccarat(currency="USD"), asha, first=1, last=3000, per_day=100)
    clock.time = days.end_of(day) - timedelta(seconds=1)
    month = Filters(day - timedelta(days=30), day)
    slugs = ("tables", "games", "operators", "general-journal", "providers", "journal")

    def costs():
        return [
            rows_read(lambda slug=slug: results.page(REPORTS[slug], month, cursor=None, limit=10))
            for slug in (*slugs, "player-days")
        ]

    assert min(costs()) > 12_000
    day_sums.catch_up()
    assert max(costs()) < 12_000


def test_a_page_of_liability_reads_each_wallet_only_for_its_total(asha):
    with connection.cursor() as cursor:
        cursor.execute(WALLETS)
    with results.run(REPORTS["liability"], Filters()) as result:
        assert rows_read(lambda: list(result.rows(limit=10))) < 300
        assert 3000 < rows_read(result.totals) < 4000


def test_a_month_with_no_intervention_reads_none_of_its_play(new_baccarat, asha, clock):
    day = add_deals(new_baccarat(currency="USD"), asha, first=1, last=3000, per_day=100)
    clock.time = days.end_of(day) - timedelta(seconds=1)
    report, month = REPORTS["interventions"], Filters(day - timedelta(days=30), day)
    assert rows_read(lambda: results.page(report, month, cursor=None, limit=100)) < 100
