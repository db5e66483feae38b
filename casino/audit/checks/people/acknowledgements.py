"""History is never edited, so what was wrongly let through can only be owned up to, by two people.

Nothing else consults an acknowledgement: it cannot excuse a hash, a seal, a balance or a record.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import msgspec
from django.db import transaction

from casino.adminkit.names import names_of
from casino.audit.checks.people.admissions import wrong_admissions
from casino.audit.checks.people.payouts import wrong_payouts
from casino.audit.checks.people.rulebook import Rulebook
from casino.audit.checks.people.timelines import UNREADABLE
from casino.audit.history.findings import KEPT_PER_CHECK, Acknowledged, Check, Finding, Report
from casino.audit.history.stored import Period, stamp
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.staff import approvals
from casino.staff.models import Approval, StaffLog
from games.core.refusals import Forbidden, Refused
from ledger import cursors

MOST_AT_ONCE = 1000
_SHOWN_TO_THE_APPROVER = 20

# It has nothing to carry out: the audit reads its rows of the staff log.
ACKNOWLEDGEMENT = approvals.Kind(
    "acknowledgement", "Acknowledgement of faults", "audit.acknowledge_fault", lambda approval: None
)
# From the sealed log alone, since the database's owner can edit a request's own row.
_AGREED = f"""
    SELECT asked.id::text, asked.subject_id, asked.actor_id::text, agreed.actor_id::text,
        {stamp("agreed.at")}, (agreed.after->'terms'->'rows')::text
    FROM staff_stafflog asked JOIN staff_stafflog agreed
        ON agreed.after->'approval' = asked.after->'approval'
        AND agreed.subject_id = asked.subject_id AND agreed.after->'terms' = asked.after->'terms'
    WHERE asked.action = 'acknowledgement_requested' AND agreed.action = 'acknowledgement_approved'
        AND asked.actor_id <> agreed.actor_id
    ORDER BY agreed.at, agreed.id
"""


class Doorkeeper:
    """Finds what should have been stopped, and sets apart what has been acknowledged."""

    def __init__(self, report: Report) -> None:
        self._report, self._rulebook = report, Rulebook(report)
        self._by_row: dict[tuple[str | None, str | None], Acknowledged] = {}
        self._kept = 0
        for id, person, asker, approver, at, rows in cursors.stream(_AGREED):
            with suppress(*UNREADABLE):
                named = msgspec.json.decode(rows, type=list[str])
                report.acknowledged.append(
                    Acknowledged(id, person, len(named), asker, approver, at)
                )
                self._by_row |= {(person, row): report.acknowledged[-1] for row in named}

    def check(self, period: Period) -> None:
        for finding in self.unacknowledged(period):
            self._report.fault(Check.PEOPLE, finding.place, finding.detail, finding.let_through)

    def unacknowledged(self, period: Period, person: str | None = None) -> Iterator[Finding]:
        for findings in (
            wrong_admissions(self._report, period, self._rulebook, person),
            wrong_payouts(period, self._rulebook, person),
        ):
            for finding in findings:
                if not (known := self._by_row.get((finding.place.person, finding.let_through))):
                    yield finding
                elif self._kept < KEPT_PER_CHECK:
                    self._kept += 1
                    known.findings.append(finding)


def open_faults(player: Player) -> list[Finding]:
    """Found afresh, in all of the player's history."""
    found = Doorkeeper(Report()).unacknowledged(Period(), str(player.pk))
    return list(islice(found, MOST_AT_ONCE))


@transaction.atomic
def request_acknowledgement(*, player: Player, reason: str, by: Any) -> Approval:
    """Of the player's open faults. They stay faults until somebody else approves."""
    if not by.has_perm(ACKNOWLEDGEMENT.permission):
        raise Forbidden("permission_denied", "Your role does not allow this.")
    if not (faults := open_faults(player)):
        detail = f"Nothing that was wrongly let through for {player} is left to acknowledge."
        raise Refused("nothing_to_acknowledge", detail)
    lock_player(player)
    if approvals.pending().filter(kind=ACKNOWLEDGEMENT.name, subject_id=str(player.pk)).exists():
        raise Refused("request_pending", "This is waiting for approval already.")
    shown = faults[:_SHOWN_TO_THE_APPROVER]
    facts = {f"Fault {number}": one.detail for number, one in enumerate(shown, start=1)}
    if more := len(faults) - len(shown):
        facts["Not shown"] = f"{more:,} more"
    return approvals.request(
        ACKNOWLEDGEMENT,
        subject_type="player",
        subject_id=player.pk,
        summary=f"Acknowledge {len(faults):,} fault{'s' * (len(faults) > 1)} about {player}",
        facts=facts,
        payload={"rows": [one.let_through for one in faults]},
        reason=reason,
        by=by,
    )


def explained(acknowledged: Sequence[Acknowledged]) -> list[Acknowledged]:
    """With the reasons, which a stored audit leaves out so that they can be erased."""
    rows = StaffLog.objects.filter(id__in=[one.staff_log for one in acknowledged])
    reasons = {str(row.id): row.reason for row in rows.only("reason")}
    return [
        msgspec.structs.replace(one, reason=reasons.get(one.staff_log, "")) for one in acknowledged
    ]


def names_in(acknowledged: Iterable[Acknowledged]) -> dict[str, str]:
    return names_of(id for one in acknowledged for id in (one.requested_by, one.approved_by))
