"""Judges each withdrawal and transfer out by what the staff log then had."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from casino.audit.checks.people import eligibility, protections
from casino.audit.checks.people.rulebook import Rulebook
from casino.audit.checks.people.timelines import (
    LOGGED,
    UNREADABLE,
    Happening,
    logged,
    only_of,
    timelines,
)
from casino.audit.history.findings import Check, Finding, Place
from casino.audit.history.stored import Period, within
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
_HAPPENINGS = f"""
    SELECT {LOGGED} FROM staff_stafflog WHERE action = ANY(%(actions)s) AND subject_id IN (
        SELECT subject_id FROM staff_stafflog
        WHERE action = ANY(%(steps)s) AND {within("at")} AND {only_of("subject_id")}
    ) AND (action <> ALL(%(at_once)s) OR {within("at")})
"""


class _Till:
    """One player's money on its way out."""

    def __init__(self, period: Period, rulebook: Rulebook) -> None:
        self._period, self._rulebook = period, rulebook
        self._protections = protections.Protections()
        self._eligibility = eligibility.Eligibility(rulebook)
        self._seconded: dict[str, Any] = {}
        self._under_way: set[str] = set()

    def follow(self, one: Happening) -> Iterator[Finding]:
        if one.what in protections.ACTIONS:
            self._protections.follow(one)
        elif one.what in eligibility.ACTIONS:
            self._eligibility.follow(one)
        elif one.what == _SECONDED:
            after = logged(one).after
            self._seconded[after["approval"]] = after["terms"]
        else:
            yield from self._step(one)

    def _step(self, one: Happening) -> Iterator[Finding]:
        row = logged(one)
        fault, request = self._fault(one, row.after), row.after.get("withdrawal", "")
        if one.what == "withdrawal_paid":
            self._under_way.discard(request)
        elif one.what in (_APPROVED, "withdrawal_sent"):
            self._under_way.add(request)
        if fault and self._period.holds(one.at):
            amount = row.after.get("amount") or row.before["balance"] - row.after["balance"]
            told = _STEPS[one.what].format(format_money(amount, row.after["currency"]))
            detail = f"{told} at {protections.told_time(one.at)}, {fault}."
            yield Finding(Check.PEOPLE, Place(person=one.person, staff_log=one.id), detail, one.id)

    def _fault(self, one: Happening, after: Mapping[str, Any]) -> str | None:
        if not (rules := list(self._rulebook.over(one))):
            return None
        if one.what not in _ADMITTED:
            return None if after["withdrawal"] in self._under_way else "and nobody had approved it"
        if self._protections.switches["suspended"]:
            return "while the player was suspended"
        if self._eligibility.unverified and all(each.verified_to_withdraw for each in rules):
            return "while the player was unverified"
        if one.what == _APPROVED:
            terms = {name: after[name] for name in ("withdrawal", "amount", "currency")}
            is_large = all(each.takes_two(after["amount"], after["currency"]) for each in rules)
            if self._seconded.pop(after.get("seconded", ""), None) != terms and is_large:
                return "by one person, where the house rules took two"
        return None


def wrong_payouts(period: Period, rulebook: Rulebook, person: str | None) -> Iterator[Finding]:
    if not rulebook:
        return
    steps = list(map(str, _STEPS))
    values = {
        "steps": steps,
        "at_once": [str(one) for one in _ADMITTED if one != _APPROVED],
        "actions": [*steps, _SECONDED, *protections.ACTIONS, *eligibility.ACTIONS],
        "person": person,
        **period.bounds,
    }
    for _, timeline in timelines(_HAPPENINGS, values):
        till = _Till(period, rulebook)
        for one in timeline:
            with suppress(*UNREADABLE):  # which is a fault of the record, or of the staff log
                yield from till.follow(one)
