"""SQL that tells real money from test accounts' money, and from what is no money at all.

`e` is an entry and `a` its account. A site with no test account reads no row for any of it.
"""

from games.core.books import CHIPS
from games.core.currencies import PLAY_MONEY
from ledger.balances import last_entry_before

IS_MONEY = f"a.currency NOT IN ('{CHIPS}', '{PLAY_MONEY}')"
TESTERS = "ARRAY(SELECT user_id::text FROM players_player WHERE is_test)"
_ANY_TESTERS = "EXISTS (SELECT FROM players_player WHERE is_test)"
_THEIR_ACCOUNTS = f"ARRAY(SELECT id FROM ledger_account WHERE owner = ANY({TESTERS}))"
# When a test account's money first moved, or null.
FIRST_TEST = f"""(
    SELECT min(at) FROM ledger_entry WHERE account_id = ANY({_THEIR_ACCOUNTS}) AND number = 1
)"""

# A transaction is wholly a test account's or not at all, since those never share a match with a
# player. A lost stake touches no account of its player, so play is known by its wager.
IS_TEST = f"""CASE WHEN {_ANY_TESTERS} THEN coalesce(
    (
        SELECT wager.player_id::text = ANY({TESTERS})
        FROM ledger_transaction whole JOIN tables_wager wager ON wager.id = CASE
            WHEN whole.kind IN ('stake', 'settlement', 'correction') THEN whole.reference::uuid END
        WHERE whole.id = e.transaction_id
    ),
    (
        SELECT bool_or(account_id = ANY({_THEIR_ACCOUNTS})) FROM ledger_entry
        WHERE transaction_id = e.transaction_id
    )
) ELSE false END"""
WHOSE = {"real": f"{IS_MONEY} AND NOT {IS_TEST}", "test": f"{IS_MONEY} AND {IS_TEST}"}

MAY_HOLD_TESTS = f"{_ANY_TESTERS} AND (a.kind = 'stakes' OR a.owner = ANY({TESTERS}))"
# Test accounts' part of `s.balance`, which is what is owed to or by players in `a` at the end.
# A table's stakes come to nothing after each deal or match, so only the last one's are read.
TEST_PART = f"""CASE
    WHEN a.owner = ANY({TESTERS}) THEN s.balance
    WHEN a.kind = 'stakes' AND {_ANY_TESTERS} THEN (
        SELECT coalesce(sum(e.amount), 0)
        FROM (SELECT number {last_entry_before("%(end)s")}) last
        JOIN ledger_entry e ON e.account_id = a.id AND e.number <= last.number
            AND e.number > coalesce((
                SELECT number FROM ledger_entry
                WHERE account_id = a.id AND number < last.number AND balance_after = 0
                ORDER BY number DESC LIMIT 1
            ), 0)
        WHERE {IS_TEST}
    ) ELSE 0
END"""
