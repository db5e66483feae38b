"""Replays each person's rows of the staff log, and holds their record to the result."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

import msgspec

from casino.audit.checks.people import identities, protections, roles
from casino.audit.checks.people.protections import Cap, LimitName, Protections, Term, read_cap
from casino.audit.checks.people.roles import Career, as_told
from casino.audit.checks.people.timelines import LOGGED, UNREADABLE, Happening, only_of, timelines
from casino.evidence.history.findings import Check, Finding, Place, Report
from casino.players.protection import exclusions
from casino.players.records.identity import DETAILS
from casino.users.staffing import ADMINISTRATOR
from ledger import clock, cursors

_RECORD = "record"
_DETAILS = ", ".join(f"'{one}', {'u' if one == 'username' else 'p'}.{one}" for one in DETAILS)
_PEOPLE = f"""
    SELECT {LOGGED} FROM staff_stafflog WHERE action = ANY(%(actions)s) AND {only_of("subject_id")}
    UNION ALL SELECT u.id::text, NULL, NULL, '{_RECORD}', jsonb_build_object(
        'details', jsonb_build_object({_DETAILS}),
        'is_player', p.user_id IS NOT NULL, 'is_staff', is_staff, 'active', is_active,
        'verification', verification, 'operator', p.operator_id, 'is_test', is_test IS TRUE,
        'switches', jsonb_build_object(
            'suspended', suspended IS TRUE,
            'closed', closed_at IS NOT NULL, 'erased', erased_at IS NOT NULL
        ),
        'roles', ARRAY(
            SELECT name::text FROM users_user_groups JOIN auth_group g ON g.id = group_id
            WHERE user_id = u.id UNION ALL SELECT '{ADMINISTRATOR}' WHERE is_superuser
        ),
        'has_own_permissions', u.id IN (SELECT user_id FROM users_user_user_permissions),
        'limits', ARRAY(
            SELECT jsonb_build_array(
                kind, period, currency, set_by, amount, next_amount, loosens_at
            ) FROM players_limit WHERE player_id = u.id
        ),
        'exclusions', ARRAY(
            SELECT jsonb_build_array(kind, set_by, ends_at)
            FROM players_exclusion e WHERE player_id = u.id
                AND NOT EXISTS (SELECT FROM players_exclusionlift WHERE exclusion_id = e.id)
        )
    ) FROM users_user u LEFT JOIN players_player p ON p.user_id = u.id WHERE {only_of("u.id::text")}
"""
# Each request beside what the log has of its asking and its decision.
_STRANGE_REQUESTS = """
    WITH steps AS (
        SELECT after->>'approval' AS request, after->>'status' AS status, actor_id, at, reason, id
        FROM staff_stafflog WHERE after ? 'approval' AND action = ANY(ARRAY(
            SELECT kind || '_' || step FROM (SELECT DISTINCT kind FROM staff_approval) kinds,
                unnest(ARRAY['requested', 'approved', 'rejected', 'withdrawn']) step
        ))
    )
    SELECT a.id::text, coalesce(decided.id, asked.id)::text, asked.id IS NULL
    FROM staff_approval a
    LEFT JOIN steps asked ON asked.request = a.id::text AND asked.status = 'pending'
    LEFT JOIN steps decided ON decided.request = a.id::text AND decided.status <> 'pending'
    WHERE (requested_by_id, a.status, decided_by_id, ledger_opened(comment)) IS DISTINCT FROM (
        asked.actor_id, coalesce(decided.status, 'pending'), decided.actor_id,
        coalesce(ledger_opened(decided.reason), '')
    ) OR abs(extract(epoch FROM requested_at) - extract(epoch FROM asked.at)) > 300
        OR abs(extract(epoch FROM decided_at) - extract(epoch FROM decided.at)) > 300
"""


class _Record(msgspec.Struct, frozen=True):
    details: dict[str, Any]
    is_player: bool
    is_staff: bool
    active: bool
    verification: str | None
    operator: str | None
    is_test: bool
    switches: dict[str, bool]
    roles: frozenset[str]
    has_own_permissions: bool
    limits: list[list[Any]]
    exclusions: list[tuple[str, str, datetime | None]]


class _Person:
    def __init__(self) -> None:
        self.protections = Protections()
        self.identity = identities.Identity()
        self.career = Career()

    def follow(self, row: Happening) -> Iterator[str]:
        if row.what in protections.ACTIONS:
            yield from self.protections.follow(row)
        if row.what in identities.ACTIONS:
            yield from self.identity.follow(row)
        if row.what in roles.ACTIONS:
            yield from self.career.follow(row)

    def differences(self, record: _Record, now: datetime) -> Iterator[str]:
        if not self.protections.switches["erased"]:
            yield from self.identity.differences(record.details, record.verification)
        if self.identity.verification and not record.is_player:
            yield "The staff log has them as a player, and their record is gone."
        if record.operator not in (None, self.identity.operator):
            yield f"Their operator is {record.operator}, but the log has {self.identity.operator}."
        if record.is_test != self.identity.is_test:
            yield f"They are {'' if record.is_test else 'not '}a test account, against the log."
        yield from self._of_switches(record)
        yield from self._of_limits(record, now)
        yield from self._of_exclusions(record)
        yield from self._of_roles(record)

    def _of_switches(self, record: _Record) -> Iterator[str]:
        for name, on in self.protections.switches.items():
            if on and not record.switches[name]:
                yield f"The staff log has them {name}, and their record does not."
            elif record.switches[name] and not on:
                yield f"Their record has them {name}, and the staff log does not."
        posts = self.career.posts
        if record.active != (posts[-1].active if posts else not record.switches["closed"]):
            yield f"They {'can' if record.active else 'cannot'} sign in, against the staff log."

    def _of_limits(self, record: _Record, now: datetime) -> Iterator[str]:
        stored = {LimitName(*one[:4]): read_cap(*one[4:]) for one in record.limits}
        for name in sorted({*stored, *self.protections.limits}):
            found, due = (
                of.get(name, Cap()).as_of(now) for of in (stored, self.protections.limits)
            )
            if found != due:
                is_, should_be = found.told(name.currency), due.told(name.currency)
                yield f"Their {name} is {is_}, but the staff log has {should_be}."

    def _of_exclusions(self, record: _Record) -> Iterator[str]:
        found = Counter(Term.of(*one) for one in record.exclusions)
        due = Counter(self.protections.exclusions)
        yield from (f"Their {term} is gone, or was changed." for term in due - found)
        yield from (f"Their {term} is not in the staff log." for term in found - due)

    def _of_roles(self, record: _Record) -> Iterator[str]:
        posts = self.career.posts
        due = posts[-1].roles if posts else frozenset()
        if record.is_staff != bool(posts):
            yield f"They are {'' if record.is_staff else 'not '}staff, against the staff log."
        elif record.roles != due:
            yield f"They are {as_told(record.roles)}, but the staff log has them {as_told(due)}."
        if record.has_own_permissions:
            yield "They hold a permission of their own, which only a role may give."


def check_records(report: Report, only: str | None = None) -> dict[str, Career]:
    """Returns what the log has of each member of staff."""
    careers, now = {}, clock.now()
    actions = sorted({*protections.ACTIONS, *identities.ACTIONS, *roles.ACTIONS})
    for person_id, timeline in timelines(_PEOPLE, {"actions": actions, "person": only}):
        report.checked["people"] += 1
        person = _Person()
        report.add(_faults(person_id, person, timeline, now))
        if person.career.posts:
            careers[person_id] = person.career
    return careers


def check_linked_accounts(report: Report) -> None:
    for player, origin in exclusions.unshared():
        detail = f"They share a contact with {origin.player_id}, and not that player's exclusion."
        report.fault(Check.PEOPLE, Place(person=str(player.pk)), detail)


def check_requests(report: Report) -> None:
    for request, row_id, is_unknown in cursors.stream(_STRANGE_REQUESTS, {}):
        fault = "is not in the staff log" if is_unknown else "was not asked or decided as logged"
        report.fault(Check.PEOPLE, Place(staff_log=row_id), f"Request {request} {fault}.")


def _faults(
    id: str, person: _Person, timeline: Iterable[Happening], now: datetime
) -> Iterator[Finding]:
    """The record itself has no row's id, so a fault of it cannot be acknowledged."""
    has_record = False
    for one in timeline:
        has_record |= one.what == _RECORD
        place = Place(person=id, staff_log=one.id)
        try:
            if one.what == _RECORD:
                details = person.differences(msgspec.json.decode(one.facts, type=_Record), now)
            else:
                details = person.follow(one)
            yield from (Finding(Check.PEOPLE, place, detail, one.id) for detail in details)
        except UNREADABLE:
            yield Finding(Check.PEOPLE, place, f"Their {one.what} cannot be read.")
    if not has_record:
        detail = "The staff log knows them, and their account is gone."
        yield Finding(Check.PEOPLE, Place(person=id), detail)
