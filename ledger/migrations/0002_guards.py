"""What PostgreSQL itself refuses, whoever sends the SQL."""

from django.db import migrations

from ledger.guards import append_only, queue_for_sealing

# A function keeps its plans, and one made while the tables were small would scan them for ever.
BY_INDEX = (
    "SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off"
)

FUNCTIONS = f"""
CREATE FUNCTION ledger_refuse_edit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE integrity_constraint_violation
        USING MESSAGE = TG_OP || ' on ' || TG_TABLE_NAME || ' is refused: history is never edited';
END $$;

CREATE FUNCTION ledger_queue_for_sealing() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO ledger_unsealedrow (source, row_id) SELECT TG_ARGV[0], id FROM added;
    RETURN NULL;
END $$;

CREATE FUNCTION ledger_check_transactions() RETURNS trigger LANGUAGE plpgsql {BY_INDEX} AS $$
BEGIN
    IF EXISTS (
        SELECT FROM added t WHERE NOT EXISTS (SELECT FROM ledger_entry WHERE transaction_id = t.id)
    ) THEN
        RAISE check_violation
            USING MESSAGE = 'a transaction and its entries must be inserted in one statement';
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION ledger_apply_entries() RETURNS trigger LANGUAGE plpgsql {BY_INDEX} AS $$
DECLARE
    fault text;
BEGIN
    -- A transaction's positions are unique and all filled at once, so none can be added later.
    SELECT 'a transaction and its entries must be inserted in one statement' INTO fault
    FROM (
        SELECT transaction_id, count(*) AS entries, min(position) AS first, max(position) AS last,
            min(at) AS earliest, max(at) AS latest
        FROM added GROUP BY transaction_id
    ) e LEFT JOIN ledger_transaction t ON t.id = e.transaction_id
    WHERE (t.entry_count, t.entry_count, 1, t.at, t.at)
        IS DISTINCT FROM (e.entries, e.last, e.first, e.earliest, e.latest)
    LIMIT 1;
    IF FOUND THEN RAISE check_violation USING MESSAGE = fault; END IF;

    SELECT problem INTO fault FROM (
        SELECT CASE
            WHEN a.id IS NULL THEN 'an entry names no account'
            WHEN sum(e.amount) OVER (PARTITION BY e.transaction_id, a.currency) <> 0
                THEN 'a transaction must sum to zero in each currency'
            WHEN e.number <> a.entry_count + row_number() OVER in_account
                OR e.balance_after <> a.balance + sum(e.amount) OVER in_account
                OR e.at < coalesce(lag(e.at) OVER in_account, a.last_entry_at)
                THEN 'an entry must follow from the one before it in ' || a.code
            WHEN e.balance_after < 0 AND NOT a.may_overdraw
                THEN a.code || ' cannot be overdrawn'
        END AS problem
        FROM added e LEFT JOIN ledger_account a ON a.id = e.account_id
        WINDOW in_account AS (PARTITION BY e.account_id ORDER BY e.number)
    ) checked WHERE problem IS NOT NULL LIMIT 1;
    IF FOUND THEN RAISE check_violation USING MESSAGE = fault; END IF;

    UPDATE ledger_account a
    SET balance = e.balance_after, entry_count = e.number, last_entry_at = e.at
    FROM (SELECT DISTINCT ON (account_id) * FROM added ORDER BY account_id, number DESC) e
    WHERE a.id = e.account_id;
    RETURN NULL;
END $$;

CREATE TRIGGER has_entries AFTER INSERT ON ledger_transaction REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION ledger_check_transactions();
CREATE TRIGGER apply_entries AFTER INSERT ON ledger_entry REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION ledger_apply_entries();

-- Only the entries' trigger changes an account.
CREATE TRIGGER changed_by_entries BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_account
    FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION ledger_refuse_edit();
CREATE TRIGGER opens_empty BEFORE INSERT ON ledger_account
    FOR EACH ROW WHEN (NEW.balance <> 0 OR NEW.entry_count <> 0)
    EXECUTE FUNCTION ledger_refuse_edit();

-- Room on each page lets a balance change without touching an index.
ALTER TABLE ledger_account SET (fillfactor = 70);
"""

DROP_FUNCTIONS = """
DROP FUNCTION ledger_refuse_edit, ledger_queue_for_sealing, ledger_check_transactions,
    ledger_apply_entries CASCADE
"""


class Migration(migrations.Migration):
    dependencies = [("ledger", "0001_initial")]

    operations = [
        migrations.RunSQL(FUNCTIONS, DROP_FUNCTIONS),
        append_only("ledger_transaction"),
        append_only("ledger_entry"),
        queue_for_sealing("ledger_transaction", "transaction"),
    ]
