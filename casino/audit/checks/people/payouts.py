"""Judges each withdrawal and transfer out by what the staff log then had."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from casino.audit.checks.people import eligibility, holds, protections
from casino.audit.checks.people.rulebook import Rulebook
from casino.audit.checks.people.timelines import (
    LOGGED,
    UNREADABLE,
    Happening,
    logged,
    only_of,
    timelines,
)
from casino.audit.checks.people.windows import MARGIN
from casino.evidence.history.findings import Check, Finding, Place
from casino.evidence.history.stored import Period, within
from casino.players.protection.house_rules import PAYOUT_WINDOW, HouseRules
from games.core.books import TransactionKind
from games.core.money import format_money

_APPROVED, _SECONDED = "withdrawal_approved", "large_withdrawal_approved"
# The steps at which a player can be refused, and how each is told.
_ADMITTED: dict[str, str] = {
    TransactionKind.WITHDRAWAL: "A withdrawal of {} was paid",
    TransactionKind.TRANSFER_OUT: "A transfer out of {} was made",
    "withdrawal_requested": "A request to withdraw {} was taken",
    _APPROVED: "A withdrawal of {} was approved",
}
_STEPS = {
    **_ADMITTED,
    "withdrawal_sent": "A withdrawal of {} was sent",
    "withdrawal_paid": "A withdrawal of {} was paid",
}
_RECALLED = "withdrawal_recalled"
_GIVEN_BACK = ("withdrawal_rejected", "withdrawal_failed", "withdrawal_returned")
_PAID = "SELECT player FROM paid"
_HAPPENINGS = f"""
    WITH paid AS (
        SELECT subject_id AS player FROM staff_stafflog
        WHERE action = ANY(%(steps)s) AND {within("at")} AND {only_of("subject_id")}
    )
    SELECT {LOGGED} FROM staff_stafflog WHERE action = ANY(%(actions)s) AND subject_id IN ({_PAID})
        AND (action <> ALL(%(at_once)s) OR at >= %(start)s::timestamptz - %(window)s)
    UNION ALL {holds.debt_changes(_PAID)} UNION ALL {holds.case_steps(_PAID)}
"""


class _Payout(NamedTuple):
    at: datetime
    amount: int
    currency: str


class _Till:
    """One player's money on its way out."""

    def __init__(self, period: Period, rulebook: Rulebook) -> None:
        self._period, self._rulebook = period, rulebook
        self._protections = protections.Protections()
        self._eligibility = eligibility.Eligibility(rulebook)
        self._holds = holds.Holds()
        self._seconded: dict[str, Any] = {}
        self._under_way: set[str] = set()
        self._recalled: set[str] = set()
        self._recent: dict[str, _Payout] = {}

    def follow(self, one: Happening) -> Iterator[Finding]:
        if one.what in protections.ACTIONS:
            self._protections.follow(one)
        elif one.what in eligibility.ACTIONS:
            self._eligibility.follow(one)
        elif one.what in (holds.DEBT, *holds.CASE_ACTIONS):
            self._holds.follow(one)
        elif one.what == _SECONDED:
            after = logged(one).after
            self._seconded[after["approval"]] = after["terms"]
        elif one.what == _RECALLED:
            self._recalled.add(logged(one).after["withdrawal"])
        elif one.what in _GIVEN_BACK:
            self._recent.pop(logged(one).after["withdrawal"], None)
        else:
            yield from self._step(one)

    def _step(self, one: Happening) -> Iterator[Finding]:
        row = logged(one)
        amount = row.after.get("amount") or row.before["balance"] - row.after["balance"]
        payout = _Payout(one.at, amount, row.after["currency"])
        request = row.after.get("withdrawal")
        if one.what in (TransactionKind.WITHDRAWAL, _APPROVED):
            self._count(request or one.id, payout)
        fault = self._fault(one, row.after, payout)
        if one.what == "withdrawal_paid":
            self._under_way.discard(request or "")
        elif request and one.what in (_APPROVED, "withdrawal_sent"):
            self._under_way.add(request)
            self._recalled.discard(request)
        if fault and self._period.holds(one.at):
            told = _STEPS[one.what].format(format_money(amount, payout.currency))
            detail = f"{told} at {protections.told_time(one.at)}, {fault}."
            yield Finding(Check.PEOPLE, Place(person=one.person, staff_log=one.id), detail, one.id)

    def _count(self, key: str, payout: _Payout) -> None:
        since = payout.at - PAYOUT_WINDOW + MARGIN
        self._recent = {id: one for id, one in self._recent.items() if one.at > since}
        self._recent[key] = payout

    def _fault(self, one: Happening, after: Mapping[str, Any], payout: _Payout) -> str | None:
        if not (rules := list(self._rulebook.over(one))):
            return None
        if one.what not in _ADMITTED:
            if after["withdrawal"] not in self._under_way:
                return "and nobody had approved it"
            is_hidden = after["withdrawal"] in self._recalled and not after.get("recalled")
            return "as if it had not been recalled" if is_hidden else None
        terms = {name: after.get(name) for name in ("withdrawal", "amount", "currency")}
        by_two = self._seconded.pop(after.get("seconded", ""), None) == terms
        faults = [self._fault_by(each, one.what, payout, by_two=by_two) for each in rules]
        return faults[0] if all(faults) else None

    def _fault_by(
        self, rules: HouseRules, what: str, payout: _Payout, *, by_two: bool
    ) -> str | None:
        if self._protections.switches["suspended"]:
            return "while the player was suspended"
        verification, required = self._eligibility.verification, rules.verified_to_withdraw
        if bar := eligibility.identity_bar(rules, verification, required=required):
            return f"while the player was {bar}"
        counted = [payout] if what == _APPROVED else []
        if rules.edition >= 2:
            if self._holds.in_debt:
                return "while the player was in debt"
            if self._holds.cases and what != "withdrawal_requested":
                return "while a case held the player's money"
            if what in (TransactionKind.WITHDRAWAL, _APPROVED):
                counted = list(self._recent.values())
        if not by_two and rules.takes_two((one.amount, one.currency) for one in counted):
            return "by one person, where the house rules took two"
        return None


def wrong_payouts(period: Period, rulebook: Rulebook, person: str | None) -> Iterator[Finding]:
    if not rulebook:
        return
    steps = list(map(str, _STEPS))
    values = {
        "steps": steps,
        "at_once": [str(one) for one in _ADMITTED if one != _APPROVED],
        "actions": [
            *(*steps, _SECONDED, _RECALLED, *_GIVEN_BACK),
            *(*protections.ACTIONS, *eligibility.ACTIONS),
        ],
        "window": PAYOUT_WINDOW,
        "person": person,
        **period.bounds,
    }
    for _, timeline in timelines(_HAPPENINGS, values):
        till = _Till(period, rulebook)
        for one in timeline:
            with suppress(*UNREADABLE):  # which is a fault of the record, or of the staff log
                yield from till.follow(one)
