"""Spares the commonest statement, one amount between two accounts, the sorting that many need."""

from importlib import import_module

from django.db import migrations

_BEFORE = import_module("ledger.migrations.0006_one_pass").APPLY_ENTRIES

# It only ever accepts. Whatever it does not goes on to the full checks, which name the fault.
# A sound entry states its transaction, its currency and the first entry's amount, and the two must
# agree. The unique indexes see to it that they differ in account and in position.
# It has no aggregates, which would be set up anew at each statement.
_PLAIN_TRANSFER = """
BEGIN
    UPDATE ledger_account a
    SET balance = e.balance_after, entry_count = e.number, last_entry_at = e.at
    FROM added e WHERE a.id = e.account_id AND (
        SELECT cardinality(stated) = 2 AND stated[1] = stated[2] FROM (SELECT ARRAY(
            SELECT CASE WHEN (t.entry_count, t.at, x.entry_count + 1, x.balance + n.amount)
                    = (2, greatest(n.at, x.last_entry_at), n.number, n.balance_after)
                AND t.at = n.at AND (x.may_overdraw OR n.balance_after >= 0)
                THEN t.id::text || x.currency || ' '
                    || (CASE n.position WHEN 1 THEN n.amount WHEN 2 THEN -n.amount END)::text
            END
            FROM added n
            LEFT JOIN ledger_account x ON x.id = n.account_id
            LEFT JOIN ledger_transaction t ON t.id = n.transaction_id
            LIMIT 3
        ) AS stated OFFSET 0) entries
    );
    IF FOUND THEN RETURN NULL; END IF;
"""
APPLY_ENTRIES = _BEFORE.replace("\nBEGIN\n", _PLAIN_TRANSFER, 1)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0007_narrower_index")]

    operations = [migrations.RunSQL(APPLY_ENTRIES, _BEFORE)]
