"""History is never edited, so a fault sealed into it can only be owned up to, by two people.

Only a finding with `let_through` can be: never a hash, a seal, a balance or today's record.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from django.db import transaction

from casino.adminkit.names import names_of
from casino.api.permissions import require
from casino.audit.checks.people import records, roles
from casino.audit.checks.people.admissions import wrong_admissions
from casino.audit.checks.people.leaks import leaks_of_test_accounts
from casino.audit.checks.people.pairs import wrong_seatings
from casino.audit.checks.people.payouts import wrong_payouts
from casino.audit.checks.people.rulebook import Rulebook
from casino.audit.checks.people.timelines import UNREADABLE
from casino.audit.models import AuditRun
from casino.evidence.history.findings import Acknowledged, Finding, Report
from casino.evidence.history.stored import Period, is_id, stamp
from casino.players.models import Player
from casino.staff import approvals
from casino.staff.models import Approval, StaffLog
from casino.tables.models import Table
from casino.users.models import User
from games.core.refusals import Forbidden, Refused
from games.core.story import counted
from ledger import cursors, sql

MOST_AT_ONCE = 1000
_SHOWN_TO_THE_APPROVER = 20

# From the sealed log alone, since the database's owner can edit a request's own row.
_AGREED = f"""
    SELECT asked.id::text, asked.subject_type, asked.subject_id, asked.actor_id::text,
        agreed.actor_id::text, {stamp("agreed.at")}, (agreed.after->'terms'->'rows')::text
    FROM staff_stafflog asked JOIN staff_stafflog agreed
        ON agreed.after->'approval' = asked.after->'approval'
        AND agreed.subject_id = asked.subject_id AND agreed.after->'terms' = asked.after->'terms'
    WHERE asked.action = 'acknowledgement_requested' AND agreed.action = 'acknowledgement_approved'
        AND asked.actor_id <> agreed.actor_id
    ORDER BY agreed.at, agreed.id
"""
_ACTORS = """
    SELECT actor_id::text FROM staff_stafflog WHERE id = ANY(%(rows)s::uuid[])
    UNION SELECT actor_id::text FROM tables_event WHERE id = ANY(%(rows)s::uuid[])
"""


def _involved(subject: str, rows: Iterable[str]) -> set[str]:
    """Whom the faults are about, and whose acts their rows are."""
    actors = cursors.fetch(_ACTORS, {"rows": list(filter(is_id, rows))})
    return {subject, *(actor for (actor,) in actors)}


def _refuse_involved(user: Any, subject: str, rows: Iterable[str]) -> None:
    if str(user.pk) in _involved(subject, rows):
        detail = "You had a part in one of these faults, so two others must acknowledge them."
        raise Forbidden("own_fault", detail)


# It has nothing to carry out: the audit reads its rows of the staff log.
ACKNOWLEDGEMENT = approvals.Kind(
    "acknowledgement",
    "Acknowledgement of faults",
    "audit.acknowledge_fault",
    lambda asked: _refuse_involved(asked.decided_by, asked.subject_id, asked.payload["rows"]),
)


def set_apart(report: Report) -> None:
    """Call it before any check."""
    for id, kind, subject, asker, approver, at, rows in cursors.fetch(_AGREED):
        with suppress(*UNREADABLE):
            named = msgspec.json.decode(rows, type=list[str])
            person, table = (None, subject) if kind == "table" else (subject, None)
            if not {asker, approver} & _involved(subject, named):
                one = Acknowledged(id, person, len(named), asker, approver, at, table=table)
                report.acknowledge(one, named)


def check_doors(report: Report, periods: Iterable[Period], person: str | None = None) -> None:
    """Finds the money and seats that should have been stopped."""
    rulebook = Rulebook(report)
    for period in periods:
        report.add(wrong_admissions(report, period, rulebook, person))
        report.add(wrong_payouts(period, rulebook, person))
        report.add(wrong_seatings(period, rulebook, person))
        report.add(leaks_of_test_accounts(period, person))


def open_faults(subject: User | Table) -> list[Finding]:
    """A person's are found afresh. A table's would take a replay, so they are the last found."""
    id, report = str(subject.pk), Report(kept_per_check=MOST_AT_ONCE)
    set_apart(report)
    if isinstance(subject, User):
        roles.check_acts(report, Period(), records.check_records(report, id), id)
        check_doors(report, [Period()], id)
    else:
        runs = AuditRun.objects.filter(findings__contains=[{"place": {"table": id}}])
        for run in runs.order_by("-id")[:1]:
            report.add(msgspec.convert(run.findings, list[Finding]))
    return [one for one in report.verdict().findings if one.let_through and one.place.subject == id]


@transaction.atomic
def request_acknowledgement(*, subject: User | Table, reason: str, by: Any) -> Approval:
    """Of the subject's open faults. They stay faults until somebody else approves."""
    require(by, ACKNOWLEDGEMENT.permission)
    if not (faults := open_faults(subject)):
        raise Refused("nothing_to_acknowledge", f"Nothing about {subject} is left to acknowledge.")
    rows = [one.let_through or "" for one in faults]
    _refuse_involved(by, str(subject.pk), rows)
    sql.take_turn(f"acknowledge {subject.pk}")
    if approvals.pending().filter(kind=ACKNOWLEDGEMENT.name, subject_id=str(subject.pk)).exists():
        raise Refused("request_pending", "This is waiting for approval already.")
    shown = faults[:_SHOWN_TO_THE_APPROVER]
    facts = {f"Fault {number}": one.detail for number, one in enumerate(shown, start=1)}
    if more := len(faults) - len(shown):
        facts["Not shown"] = f"{more:,} more"
    return approvals.request(
        ACKNOWLEDGEMENT,
        subject_type=_kind_of(subject),
        subject_id=subject.pk,
        summary=f"Acknowledge {counted(len(faults), 'fault')} about {subject}",
        facts=facts,
        payload={"rows": rows},
        reason=reason,
        by=by,
    )


def _kind_of(subject: User | Table) -> str:
    if isinstance(subject, Table):
        return "table"
    return "player" if Player.objects.filter(pk=subject.pk).exists() else "staff"


def explained(acknowledged: Sequence[Acknowledged]) -> list[Acknowledged]:
    """With the reasons, which a stored audit leaves out so that they can be erased."""
    rows = StaffLog.objects.filter(id__in=[one.staff_log for one in acknowledged])
    reasons = {str(row.id): row.reason for row in rows.only("reason")}
    return [
        msgspec.structs.replace(one, reason=reasons.get(one.staff_log, "")) for one in acknowledged
    ]


def names_in(acknowledged: Iterable[Acknowledged]) -> dict[str, str]:
    return names_of(id for one in acknowledged for id in (one.requested_by, one.approved_by))
