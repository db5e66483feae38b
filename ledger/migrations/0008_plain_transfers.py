"""Spares the commonest statement, one amount between two accounts, the sorting that many need."""

from importlib import import_module

from django.db import migrations

_BEFORE = import_module("ledger.migrations.0006_one_pass").APPLY_ENTRIES

# It only ever accepts. Whatever it does not goes on to the full checks, which name the fault.
_PLAIN_TRANSFER = """
    pair ledger_entry[] := ARRAY(SELECT e::ledger_entry FROM added e LIMIT 3);
    one ledger_entry := pair[1];
    other ledger_entry := pair[2];
BEGIN
    IF (cardinality(pair), one.position, other.position, one.transaction_id, one.at, one.amount)
        = (2, 1, 2, other.transaction_id, other.at, -other.amount)
    THEN
        UPDATE ledger_account a
        SET balance = CASE a.id WHEN x.id THEN one.balance_after ELSE other.balance_after END,
            entry_count = a.entry_count + 1, last_entry_at = one.at
        FROM ledger_account x, ledger_account y, ledger_transaction t
        WHERE a.id = ANY(ARRAY[x.id, y.id]) AND x.id <> y.id AND x.currency = y.currency
            AND (t.id, t.entry_count, t.at) = (one.transaction_id, 2, one.at)
            AND (x.id, x.entry_count + 1, x.balance + one.amount)
                = (one.account_id, one.number, one.balance_after)
            AND (y.id, y.entry_count + 1, y.balance + other.amount)
                = (other.account_id, other.number, other.balance_after)
            AND (x.may_overdraw OR one.balance_after >= 0)
            AND (y.may_overdraw OR other.balance_after >= 0)
            AND one.at = greatest(one.at, x.last_entry_at, y.last_entry_at);
        IF FOUND THEN RETURN NULL; END IF;
    END IF;
"""
APPLY_ENTRIES = _BEFORE.replace("\nBEGIN\n", _PLAIN_TRANSFER, 1)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0007_narrower_index")]

    operations = [migrations.RunSQL(APPLY_ENTRIES, _BEFORE)]
