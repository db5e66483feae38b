"""A player's debts, and the cases that stop their payouts, as a fold over history."""

import msgspec

from casino.audit.checks.people.timelines import Happening, logged
from games.core.currencies import PLAY_MONEY

DEBT = "debt"
CASE_ACTIONS = ["case_opened", "case_closed", "case_released"]


def debt_changes(players: str) -> str:
    """Selects, as happenings, each change to the debts of those whom a subquery selects."""
    return f"""
        SELECT owner, transaction_id, e.at, '{DEBT}', jsonb_build_array(currency, balance_after)
        FROM ledger_account a JOIN ledger_entry e ON account_id = a.id
        WHERE a.kind = 'receivable' AND currency <> '{PLAY_MONEY}' AND owner IN ({players})
    """


def case_steps(players: str) -> str:
    """Likewise for suspicions. Only a case's opening names both of its players."""
    return f"""
        SELECT player, step.id, step.at, step.action, jsonb_build_array(
            step.actor_id, step.before, step.after || jsonb_build_object('case', step.subject_id)
        ) FROM staff_stafflog opening
        CROSS JOIN unnest(ARRAY[opening.after->>'player', opening.after->>'rival']) AS player
        JOIN staff_stafflog step ON step.subject_id = opening.subject_id
        WHERE opening.action = 'case_opened' AND opening.after->>'kind' <> 'complaint'
            AND step.action IN ({", ".join(map(repr, CASE_ACTIONS))}) AND player IN ({players})
    """


class Holds:
    def __init__(self) -> None:
        self._balances: dict[str, int] = {}
        self.cases: set[str] = set()

    @property
    def in_debt(self) -> bool:
        return any(balance < 0 for balance in self._balances.values())

    def follow(self, one: Happening) -> None:
        if one.what == DEBT:
            currency, balance = msgspec.json.decode(one.facts, type=tuple[str, int])
            self._balances[currency] = balance
            return
        after = logged(one).after
        if one.what == "case_opened":
            self.cases.add(after["case"])
        elif after.get("outcome") != "reported":
            self.cases.discard(after["case"])
