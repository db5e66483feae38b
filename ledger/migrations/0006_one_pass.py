"""Checks and applies entries in one statement, and stores one index more compactly."""

from importlib import import_module

from django.db import migrations, models

_guards = import_module("ledger.migrations.0002_guards")
_START, _END = "CREATE FUNCTION ledger_apply_entries", "CREATE TRIGGER has_entries"
_BEFORE = _guards.FUNCTIONS[_guards.FUNCTIONS.index(_START) : _guards.FUNCTIONS.index(_END)]

APPLY_ENTRIES = f"""
CREATE OR REPLACE FUNCTION ledger_apply_entries() RETURNS trigger LANGUAGE plpgsql
{_guards.BY_INDEX} SET work_mem = '32MB' AS $$
DECLARE
    fault text;
BEGIN
    WITH moves AS MATERIALIZED (
        SELECT e.transaction_id, e.position, e.account_id, e.number, e.amount, e.balance_after, e.at,
            a.currency COLLATE "C" AS currency, lead(e.number) OVER in_account IS NULL AS is_last,
            CASE
                WHEN a.id IS NULL THEN 'an entry names no account'
                WHEN e.number <> lag(e.number, 1, a.entry_count) OVER in_account + 1
                    OR e.balance_after <> lag(e.balance_after, 1, a.balance) OVER in_account + e.amount
                    OR e.at < lag(e.at, 1, a.last_entry_at) OVER in_account
                    THEN 'an entry must follow from the one before it in ' || a.code
                WHEN e.balance_after < 0 AND NOT a.may_overdraw THEN a.code || ' cannot be overdrawn'
            END AS problem
        FROM added e LEFT JOIN ledger_account a ON a.id = e.account_id
        WINDOW in_account AS (PARTITION BY e.account_id ORDER BY e.number)
    ), problems AS MATERIALIZED (
        SELECT problem FROM (
            SELECT CASE
                -- Its positions are unique and all filled at once, so none can be added later.
                WHEN (t.entry_count, t.entry_count, 1, t.at, t.at)
                    IS DISTINCT FROM (e.entries, e.last, e.first, e.earliest, e.latest)
                    THEN 'a transaction and its entries must be inserted in one statement'
                WHEN e.total <> 0 OR e.is_mixed AND e.transaction_id IN (
                    SELECT transaction_id FROM moves
                    GROUP BY transaction_id, currency HAVING sum(amount) <> 0
                ) THEN 'a transaction must sum to zero in each currency'
                ELSE e.problem
            END AS problem
            FROM (
                SELECT transaction_id, count(*) AS entries, min(position) AS first,
                    max(position) AS last, min(at) AS earliest, max(at) AS latest,
                    sum(amount) AS total, min(currency) <> max(currency) AS is_mixed,
                    min(problem) AS problem
                FROM moves GROUP BY transaction_id
            ) e LEFT JOIN ledger_transaction t ON t.id = e.transaction_id
        ) checked WHERE problem IS NOT NULL LIMIT 1
    ), applied AS (
        UPDATE ledger_account a
        SET balance = e.balance_after, entry_count = e.number, last_entry_at = e.at
        FROM moves e WHERE e.is_last AND a.id = e.account_id AND NOT EXISTS (SELECT FROM problems)
    )
    SELECT problem INTO fault FROM problems;
    IF FOUND THEN RAISE check_violation USING MESSAGE = fault; END IF;
    RETURN NULL;
END $$
"""


class Migration(migrations.Migration):
    dependencies = [("ledger", "0005_private_texts")]

    operations = [
        migrations.RunSQL(APPLY_ENTRIES, _BEFORE.replace("CREATE", "CREATE OR REPLACE", 1)),
        migrations.AddIndex("transaction", models.Index(fields=["at"], name="transaction_at")),
        migrations.RemoveIndex("transaction", "ledger_tran_at_67b0b4_idx"),
        # Django adds this for LIKE, which nothing asks of a code.
        migrations.RunSQL(
            "DROP INDEX IF EXISTS ledger_account_code_e0a3af95_like", migrations.RunSQL.noop
        ),
    ]
