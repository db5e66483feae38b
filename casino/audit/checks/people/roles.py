"""The roles that each member of staff held, and whether those allowed what they did."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

import msgspec
from django.contrib.auth.models import Permission

from casino.audit.checks.people.timelines import UNREADABLE, Happening, logged, only_of, timelines
from casino.evidence.history.findings import Check, Place, Report
from casino.evidence.history.stored import Period, within
from casino.staff import approvals
from casino.users.models import MANAGE_OPERATORS
from casino.users.roles import ROLES
from casino.users.staffing import ADMINISTRATOR
from games.core.books import HOUSE_PAYMENTS, TransactionKind

_CARRIED_OVER = "staff_carried_over"
_STAFFING = ["staff_added", "roles_changed", "staff_deactivated", "staff_reactivated"]
ACTIONS = [*_STAFFING, "administrator_created", _CARRIED_OVER]

# Judged by today's roles. A release that takes one of these from a role must say here since when.
_NEEDS = {
    TransactionKind.DEPOSIT: "players.move_cash",
    TransactionKind.WITHDRAWAL: "players.move_cash",
    TransactionKind.TRANSFER_IN: "operators.transfer_money",
    TransactionKind.TRANSFER_OUT: "operators.transfer_money",
    **dict.fromkeys(HOUSE_PAYMENTS.values(), "payments.record_settlement"),
    **dict.fromkeys(("booking_requested", "late_payout_requested"), "payments.request_booking"),
    "write_off_requested": "players.request_write_off",
    "wallet_reconciled": "wallets.add_reconciliation",
    "settle_outside_requested": "seamless.handle_movement",
    "test_account_registered": "players.add_test_account",
    "players_imported": "imports.add_import",
    "statement_withdrawn": "statements.add_statement",
    "break_explained": "statements.explain_break",
    "acknowledgement_requested": "audit.acknowledge_fault",
    **dict.fromkeys(
        ("player_reinstated", "player_reopened", "exclusion_lifted"), "players.suspend_player"
    ),
    **dict.fromkeys(("table_create", "table_rules", "table_void"), "tables.manage_table"),
    **dict.fromkeys(("operator_added", "operator_changed", "operator_branded"), MANAGE_OPERATORS),
    **dict.fromkeys(_STAFFING, "users.manage_staff"),
}
# A request that was let in goes on to its end, though the role is taken away meanwhile.
_REQUEST_TAKES = timedelta(minutes=15)
# What books a break is done by whoever approves that.
_ACTS = f"""
    SELECT actor_id::text, id, at, CASE
        WHEN after ?& ARRAY['break', 'seconded'] THEN 'booking_approved'
        WHEN action = 'player_registered' THEN 'test_account_registered'
        ELSE action END, to_jsonb(after ? 'by_operator') FROM staff_stafflog
    WHERE (action = ANY(%(actions)s) OR action = 'player_registered' AND after ? 'is_test')
        AND actor_id IS NOT NULL AND {within("at")} AND {only_of("actor_id::text")}
"""


class Post(NamedTuple):
    """What somebody held from a position on. `roles` is None where the log does not say."""

    position: int
    at: datetime
    roles: frozenset[str] | None
    active: bool

    def allows(self, permission: str) -> bool:
        if self.roles is None or ADMINISTRATOR in self.roles:
            return self.active
        return self.active and any(permission in ROLES.get(role, ()) for role in self.roles)


class Career:
    def __init__(self) -> None:
        self.posts: list[Post] = []
        self._begun = False
        # Of somebody who was entered in the log late, nothing is known before that.
        self._judged_from = 0

    def follow(self, row: Happening) -> Iterator[str]:
        """Yields how the row does not follow from those before it."""
        facts = logged(row)
        last = self.posts[-1] if self.posts else Post(0, row.at, None, True)
        before, after = facts.before, facts.after
        if row.what == "administrator_created":
            after = {"roles": [ADMINISTRATOR]}
        if row.what in ("staff_added", "administrator_created") or (
            row.what == _CARRIED_OVER and before
        ):
            self._begun = True
        elif row.what == _CARRIED_OVER and self._begun:
            before = after
        elif row.what == _CARRIED_OVER:
            self._begun, self._judged_from = True, row.position
        if last.roles is not None and (found := _roles(before, last.roles)) != last.roles:
            yield f"It found them {as_told(found)}, where the log had {as_told(last.roles)}."
        if self.posts and before.get("active", last.active) != last.active:
            yield "It found their account switched on or off, with no row of the log to say so."
        active = bool(after.get("active", last.active))
        self.posts.append(Post(row.position, row.at, _roles(after, last.roles), active))

    def allowed(self, permission: str, act: Happening) -> bool:
        if act.position < self._judged_from:
            return True
        for post in reversed([post for post in self.posts if post.position < act.position]):
            if post.allows(permission):
                return True
            if post.at < act.at - _REQUEST_TAKES:
                break
        return False


def as_told(roles: Iterable[str] | None) -> str:
    return " and ".join(sorted(roles or ())) or "with no role"


def check_acts(
    report: Report, period: Period, careers: Mapping[str, Career], only: str | None = None
) -> None:
    needs = _NEEDS | {f"{name}_approved": kind.permission for name, kind in approvals.KINDS.items()}
    values = {"actions": list(map(str, needs)), "person": only, **period.bounds}
    for person, acts in timelines(_ACTS, values):
        career = careers.get(person, Career())
        for act in acts:
            try:
                by_operator = msgspec.json.decode(act.facts)
                grants = (needs[act.what], *[MANAGE_OPERATORS] * by_operator)
                allowed = any(career.allowed(one, act) for one in grants)
            except UNREADABLE:
                allowed = False
            if not allowed:
                detail = f"By the staff log, they then held no role that allows {act.what}."
                report.fault(Check.PEOPLE, Place(person=person, staff_log=act.id), detail, act.id)


def check_grants(report: Report) -> None:
    """A role holds the permissions that the code gives it, and no others."""
    held = Permission.objects.filter(group__name__in=ROLES)
    for role, app, code in held.values_list("group__name", "content_type__app_label", "codename"):
        if f"{app}.{code}" not in ROLES[role]:
            report.fault(Check.PEOPLE, Place(), f"The role {role} has been given {app}.{code}.")


def _roles(facts: Mapping[str, object], otherwise: frozenset[str] | None) -> frozenset[str] | None:
    return msgspec.convert(facts["roles"], frozenset[str]) if "roles" in facts else otherwise
