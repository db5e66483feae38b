"""Correcting a settled deal: one person asks, and a second approves."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from casino.staff import approvals
from casino.staff.models import Approval, ApprovalStatus
from casino.tables import execution
from casino.tables.actors import actor_for
from casino.tables.baccarat import effects
from casino.tables.models import Deal
from casino.tables.path.history import StoredHistory
from games.baccarat.commands import CorrectDeal
from games.baccarat.events import DealCorrected
from games.baccarat.game import BACCARAT
from games.baccarat.results import Result
from games.core.money import format_monies, sums
from games.core.refusals import Refused, Rejection
from ledger import sql

_DEAL_CHANGED = "The deal was corrected after this was asked for. Reject it."


def waiting_for(deal: Deal) -> QuerySet[Approval]:
    return approvals.pending().filter(kind=CORRECTION.name, subject_id=str(deal.id))


@transaction.atomic
def request_correction(*, deal: Deal, cards: Sequence[str], reason: str, by: Any) -> Approval:
    """A deal has one open request at a time."""
    if deal.table.game != BACCARAT.name:
        raise Refused("wrong_game", "Only a Baccarat deal can be corrected.")
    sql.take_turn(f"correction:{deal.id}")
    if waiting_for(deal).exists():
        raise Refused("already_asked", "A correction of this deal is waiting for a decision.")
    correction = effects.preview(deal, cards)
    return approvals.request(
        CORRECTION,
        subject_type="deal",
        subject_id=deal.id,
        summary=f"Correct deal {deal.number} at {deal.table.name}",
        facts=_facts(correction, deal.table.currency),
        payload={
            "table": deal.table_id,
            "cards": correction.result.cards,
            "correction": correction.correction,
        },
        reason=reason,
        by=by,
    )


def _facts(correction: DealCorrected, currency: str) -> dict[str, str]:
    """Only what stays true while the request waits, which a wallet's balance does not."""
    changes = effects.on_players(correction, currency)

    def total(sign: int) -> str:
        moved = ((one.currency, sign * one.change) for one in changes if sign * one.change > 0)
        return format_monies(sums(moved) or {currency: 0})

    return {
        "Settled as": _in_words(correction.previous_result),
        "To be settled as": _in_words(correction.result),
        "Players affected": str(len({one.player for one in changes})),
        "Paid to players": total(1),
        "Taken back from players": total(-1),
    }


def _in_words(result: Result) -> str:
    player, banker = result.player, result.banker
    outcome = "a tie" if result.winner == "tie" else f"{result.winner.title()} wins"
    return (
        f"Player {' '.join(player.cards)} ({player.total}), "
        f"Banker {' '.join(banker.cards)} ({banker.total}): {outcome}"
    )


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
        raise Refused("deal_changed", _DEAL_CHANGED)


def _effect(approval: Approval) -> approvals.Effect | None:
    done = approval.status == ApprovalStatus.APPROVED
    if not done and approval.status != ApprovalStatus.PENDING:
        return None
    deal = Deal.objects.select_related("table").get(id=approval.subject_id)
    template, currency = "tables/baccarat/request.html", deal.table.currency
    context = {"deal": deal, "approval": approval, "done": done}
    try:
        changes = effects.on_players(_correction_of(approval, deal, done=done), currency)
    except Rejection as rejection:
        return approvals.Effect(template, context, f"This cannot be approved. {rejection.detail}")
    debts = effects.debts_in_words(changes)
    lead = "This left" if done else "As wallets stand now, approving leaves"
    warning = debts and f"{lead} {debts}. A debt blocks withdrawals until it is repaid."
    return approvals.Effect(template, context | effects.table_of(changes, currency), warning)


def _correction_of(approval: Approval, deal: Deal, *, done: bool) -> DealCorrected:
    """As it was made, or as it would be made now."""
    if done:
        history = StoredHistory(BACCARAT, deal.table.state)
        candidates = history.deal_events(str(deal.id), [DealCorrected])
    else:
        candidates = [effects.preview(deal, approval.payload["cards"])]
    for event in candidates:
        if isinstance(event, DealCorrected) and event.correction == approval.payload["correction"]:
            return event
    raise Refused("deal_changed", _DEAL_CHANGED)


CORRECTION = approvals.Kind(
    name="correction",
    title="Deal correction",
    permission="tables.manage_table",
    carry_out=_carry_out,
    effect=_effect,
)
