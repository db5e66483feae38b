"""Spares the commonest statement, one amount between two accounts, the sorting that many need."""

from importlib import import_module

from django.db import migrations

_BEFORE = import_module("ledger.migrations.0006_one_pass").APPLY_ENTRIES

# It only ever accepts. Whatever it does not goes on to the full checks, which name the fault.
# The unique indexes see to it that the two entries differ in account and in position.
_PLAIN_TRANSFER = """
BEGIN
    UPDATE ledger_account a
    SET balance = e.balance_after, entry_count = e.number, last_entry_at = e.at
    FROM added e WHERE a.id = e.account_id AND (
        SELECT count(*) = 2 AND sum(n.amount) = 0
            AND min(x.currency COLLATE "C") = max(x.currency COLLATE "C")
            AND min(n.transaction_id::text COLLATE "C") = max(n.transaction_id::text COLLATE "C")
            AND bool_and((
                (t.entry_count, t.at, x.entry_count + 1, x.balance + n.amount)
                    = (2, greatest(n.at, x.last_entry_at), n.number, n.balance_after)
                AND t.at = n.at AND n.position IN (1, 2)
                AND (x.may_overdraw OR n.balance_after >= 0)
            ) IS TRUE)
        FROM (SELECT * FROM added LIMIT 3) n
        LEFT JOIN ledger_account x ON x.id = n.account_id
        LEFT JOIN ledger_transaction t ON t.id = n.transaction_id
    );
    IF FOUND THEN RETURN NULL; END IF;
"""
APPLY_ENTRIES = _BEFORE.replace("\nBEGIN\n", _PLAIN_TRANSFER, 1)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0007_narrower_index")]

    operations = [migrations.RunSQL(APPLY_ENTRIES, _BEFORE)]
