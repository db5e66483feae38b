-- The ledger's triggers: what PostgreSQL itself refuses, whoever sends the SQL.
--
-- This file is for reading. The migrations install the triggers, and
-- tests/ledger/test_triggers.py fails if they and this file differ.


-- History is never edited.

CREATE FUNCTION ledger_refuse_edit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE integrity_constraint_violation
        USING MESSAGE = TG_OP || ' on ' || TG_TABLE_NAME || ' is refused: history is never edited';
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_transaction
    FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse_edit();

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entry
    FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse_edit();


-- An account opens empty, and then only a trigger changes it: `apply_entries`, below.

CREATE TRIGGER opens_empty BEFORE INSERT ON ledger_account
    FOR EACH ROW WHEN (NEW.balance <> 0 OR NEW.entry_count <> 0)
    EXECUTE FUNCTION ledger_refuse_edit();

CREATE TRIGGER changed_by_entries BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_account
    FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION ledger_refuse_edit();


-- Play money has no account that faces the outside, so nothing can buy it or pay it out. Nor does
-- money come from where play money does.

CREATE FUNCTION ledger_refuse_mixing() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE check_violation USING MESSAGE = NEW.code || ' is refused: play money is only played with';
END $$;

CREATE TRIGGER keeps_play_money_apart BEFORE INSERT ON ledger_account FOR EACH ROW
    WHEN (CASE WHEN NEW.currency = 'FUN' THEN NEW.kind NOT IN (
        'play_money', 'wallet', 'receivable', 'tickets', 'stakes', 'house', 'commission', 'rake'
    ) ELSE NEW.kind = 'play_money' END)
    EXECUTE FUNCTION ledger_refuse_mixing();


-- A transaction comes with its entries, and is queued for sealing.
--
-- This function and the next are held to the indexes. A function keeps its plans, and one made
-- while the tables were small would scan them for ever.

CREATE FUNCTION ledger_check_transactions() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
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

CREATE TRIGGER has_entries AFTER INSERT ON ledger_transaction REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION ledger_check_transactions();


-- Entries sum to zero in each currency, follow on in their accounts and overdraw none that may
-- not be overdrawn. Each account then takes the balance of its last entry.

CREATE FUNCTION ledger_apply_entries() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
SET work_mem = '32MB'
AS $$
DECLARE
    fault text;
BEGIN
    -- The commonest statement, one amount between two accounts, is spared the sorting that many
    -- need. A sound entry states its transaction, its currency and the first entry's amount, and
    -- the two must agree. This only ever accepts: all else goes on to the full checks.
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

    -- The full checks, which name the fault: first each entry against the one before it in its
    -- account, then each transaction as a whole. The accounts change only if nothing is wrong.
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
END $$;

CREATE TRIGGER apply_entries AFTER INSERT ON ledger_entry REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION ledger_apply_entries();


-- For other apps' permanent records (ledger/guards.py): queues each new row for sealing, under
-- the source that the trigger names.

CREATE FUNCTION ledger_queue_for_sealing() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO ledger_unsealedrow (source, row_id) SELECT TG_ARGV[0], id FROM added;
    RETURN NULL;
END $$;
