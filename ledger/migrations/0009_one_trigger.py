"""Checks new transactions and queues them for sealing in one statement."""

from importlib import import_module

from django.db import migrations

from ledger.guards import queue_for_sealing

_guards = import_module("ledger.migrations.0002_guards")
_START, _END = "CREATE FUNCTION ledger_check_transactions", "CREATE FUNCTION ledger_apply_entries"
_BEFORE = _guards.FUNCTIONS[_guards.FUNCTIONS.index(_START) : _guards.FUNCTIONS.index(_END)]

CHECK_AND_QUEUE = f"""
CREATE OR REPLACE FUNCTION ledger_check_transactions() RETURNS trigger LANGUAGE plpgsql
{_guards.BY_INDEX} AS $$
DECLARE
    empty uuid;
BEGIN
    WITH queued AS (
        INSERT INTO ledger_unsealedrow (source, row_id) SELECT 'transaction', id FROM added
    )
    SELECT t.id INTO empty FROM added t
    WHERE NOT EXISTS (SELECT FROM ledger_entry WHERE transaction_id = t.id);
    IF FOUND THEN
        RAISE check_violation
            USING MESSAGE = 'a transaction and its entries must be inserted in one statement';
    END IF;
    RETURN NULL;
END $$;
"""


class Migration(migrations.Migration):
    dependencies = [("ledger", "0008_plain_transfers")]

    operations = [
        migrations.RunSQL(CHECK_AND_QUEUE, _BEFORE.replace("CREATE", "CREATE OR REPLACE", 1)),
        migrations.RunSQL(
            "DROP TRIGGER queue_for_sealing ON ledger_transaction",
            queue_for_sealing("ledger_transaction", "transaction").sql,
        ),
    ]
