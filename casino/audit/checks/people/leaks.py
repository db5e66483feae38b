"""Finds money that passed between a test account and the outside, or a real player."""

from collections.abc import Iterator

from casino.audit.checks.people.timelines import only_of
from casino.evidence.history.findings import Check, Finding, Place
from casino.evidence.history.stored import Period, within
from games.core.books import AccountKind
from ledger import cursors

_OUTSIDE = (AccountKind.CLEARING, AccountKind.TRANSFERS, AccountKind.OPENING, AccountKind.HELD)
_TESTS = f"SELECT user_id FROM players_player WHERE is_test AND {only_of('user_id::text')}"
_PAYMENTS = f"""
    SELECT DISTINCT a.owner, e.transaction_id::text
    FROM ({_TESTS}) p JOIN ledger_account a ON a.owner = p.user_id::text
    JOIN ledger_entry e ON e.account_id = a.id AND {within("e.at")}
    WHERE EXISTS (
        SELECT FROM ledger_entry x JOIN ledger_account far ON far.id = x.account_id
        WHERE x.transaction_id = e.transaction_id AND far.kind = ANY(%(outside)s) OFFSET 0
    )
"""
# A seat that was given up before the match began met nobody.
_SEATS = f"""
    SELECT w.player_id::text, (
        SELECT id::text FROM tables_event
        WHERE match_id = w.match_id AND payload->>'wager_id' = w.id::text ORDER BY version LIMIT 1
    ) FROM ({_TESTS}) p JOIN tables_wager w ON w.player_id = p.user_id AND {within("w.placed_at")}
    WHERE w.status <> 'cancelled' AND EXISTS (
        SELECT FROM tables_wager rival JOIN players_player r ON r.user_id = rival.player_id
        WHERE rival.match_id = w.match_id AND rival.status <> 'cancelled' AND NOT r.is_test OFFSET 0
    )
"""


def leaks_of_test_accounts(period: Period, person: str | None) -> Iterator[Finding]:
    values = {"person": person, "outside": list(map(str, _OUTSIDE)), **period.bounds}
    for player, transaction in cursors.stream(_PAYMENTS, values):
        place = Place(person=player, transaction=transaction)
        yield Finding(
            Check.PEOPLE, place, "Money was paid in or out of a test account.", transaction
        )
    for player, event in cursors.stream(_SEATS, values):
        yield Finding(
            Check.PEOPLE, Place(person=player), "A test account sat with a player.", event
        )
