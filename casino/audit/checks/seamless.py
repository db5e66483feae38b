"""Each unit of a seamless player's is with their operator, in play, or in the outbox."""

from casino.audit.checks.money import money_in
from casino.evidence.history.findings import Check, Place, Report
from games.core.currencies import PLAY_MONEY
from ledger import cursors

_KEPT_HERE = f"""
    SELECT a.code, a.balance FROM seamless_walletlink JOIN players_player p USING (operator_id)
    JOIN ledger_account a ON a.owner = p.user_id::text
    WHERE a.kind = 'wallet' AND a.currency <> '{PLAY_MONEY}' AND a.balance <> 0
"""
_MOVED = """
    SELECT concat_ws(':', 'transfers', owner, currency), coalesce(balance, 0), coalesce(moved, 0)
    FROM (
        SELECT owner, currency, balance FROM ledger_account
        JOIN seamless_walletlink ON operator_id = owner WHERE kind = 'transfers'
    ) posted FULL JOIN (
        SELECT operator_id AS owner, currency,
            sum(CASE WHEN kind = 'bet' THEN -amount WHEN is_held THEN amount ELSE 0 END) AS moved
        FROM seamless_movement WHERE state IN ('in_play', 'done') OR (state = 'settled' AND is_held)
        GROUP BY 1, 2
    ) movements USING (owner, currency)
    WHERE coalesce(balance, 0) <> coalesce(moved, 0)
"""
_STRANDED = """
    SELECT id::text FROM seamless_movement m WHERE state = 'in_play' AND NOT EXISTS (
        SELECT FROM seamless_stake s WHERE bet_id = m.id AND is_open AND (
            EXISTS (SELECT FROM tables_wager WHERE id = s.wager_id AND status = 'open')
            OR EXISTS (SELECT FROM rummy_ticket WHERE id = s.wager_id AND status = 'waiting')
        )
    )
"""
_NEVER_ROLLED_BACK = """
    SELECT id::text FROM seamless_movement m WHERE state = 'given_up' AND NOT EXISTS (
        SELECT FROM seamless_movement WHERE round = m.round AND bet_id = m.id AND kind = 'rollback'
    )
"""


def check(report: Report) -> None:
    for account, balance in cursors.stream(_KEPT_HERE):
        detail = f"It holds {money_in(account, balance)}, which is in no outbox to its operator."
        report.fault(Check.IN_PLAY, Place(account=account), detail)
    for account, *sums in cursors.stream(_MOVED):
        found, due = (money_in(account, int(one)) for one in sums)
        detail = f"It holds {found}, but its wallet's movements come to {due}."
        report.fault(Check.IN_PLAY, Place(account=account), detail)
    for statement, fault in (
        (_STRANDED, "is in play, but no wager or ticket of it is"),
        (_NEVER_ROLLED_BACK, "was given up, but has no rollback"),
    ):
        for (bet,) in cursors.stream(statement):
            report.fault(Check.IN_PLAY, Place(), f"The bet {bet} {fault}.")
