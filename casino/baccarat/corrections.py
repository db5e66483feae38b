"""Correcting a settled deal, once a second person has approved."""

from casino.staff import approvals
from casino.staff.models import Approval
from casino.tables import execution
from casino.tables.actors import actor_for
from casino.tables.models import Deal
from games.baccarat.commands import CorrectDeal
from games.core.refusals import Refused


def _carry_out(approval: Approval) -> None:
    asked = approval.payload
    command = CorrectDeal(
        cards=tuple(asked["cards"]),
        deal_id=approval.subject_id,
        reason=approval.reason,
        requested_by=str(approval.requested_by_id),
    )
    execution.execute(asked["table"], command, actor=actor_for(approval.decided_by))
    # Looked at afterwards, under the table's lock. Raising undoes the command.
    if Deal.objects.get(id=approval.subject_id).result["corrections"] != asked["correction"]:
        raise Refused("deal_changed", "The deal was corrected after this was asked for. Reject it.")


CORRECTION = approvals.Kind(
    name="correction",
    title="Deal correction",
    permission="tables.manage_table",
    carry_out=_carry_out,
)
