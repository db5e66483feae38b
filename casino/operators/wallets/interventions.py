"""What staff can do about a movement that waits: send it now, or settle it outside the wallet."""

from datetime import timedelta
from typing import Any

from django.db import transaction

from casino.players.seamless import holds, movements
from casino.players.seamless.models import Movement, MovementKind, MovementState
from casino.staff import approvals, log
from casino.staff.models import Approval
from games.core.books import TransactionKind, seamless_legs
from games.core.money import format_money
from games.core.refusals import Refused
from ledger import clock, journal, sql
from ledger.models import CauseType
from ledger.postings import Posting

MAY_VIEW, MAY_HANDLE = "seamless.view_movement", "seamless.handle_movement"
SUBJECT = "movement"
# Time enough to commit before the sender could take it up.
_BEFORE_A_TRY = timedelta(seconds=2)


@transaction.atomic
def send_now(*, movement: Movement, by: Any) -> Movement:
    """With the rest of its round, since a round's movements go in order."""
    waiting = Movement.objects.filter(round=movement.round, state=MovementState.WAITING)
    ids = list(waiting.select_for_update(no_key=True).order_by("id").values_list("id", flat=True))
    movement, now = _waiting(movement.id), clock.now()
    Movement.objects.filter(id__in=ids, due_at__gt=now).update(due_at=now)
    _log(movement, "movement_hastened", by, after={"attempts": movement.attempts})
    movement.refresh_from_db()
    return movement


@transaction.atomic
def ask_to_settle(*, movement: Movement, reason: str, by: Any) -> Approval:
    """It goes on being sent until somebody else approves."""
    movement = _free_to_leave(movement.id)
    if not movement.attempts:
        raise Refused("not_tried", "The wallet has not been sent this yet, so it has not refused.")
    if approvals.pending().filter(subject_type=SUBJECT, subject_id=str(movement.id)).exists():
        raise Refused("already_requested", "This is already waiting for approval.")
    money = format_money(movement.amount, movement.currency)
    return approvals.request(
        SETTLE_OUTSIDE,
        subject_type=SUBJECT,
        subject_id=movement.id,
        summary=f"Settle a {movement.kind} of {money} outside {movement.operator}'s wallet",
        facts={"Operator": str(movement.operator), movement.get_kind_display(): money},
        payload={"amount": movement.amount, "currency": movement.currency},
        reason=reason,
        by=by,
    )


def consequence(movement: Movement) -> str:
    if movement.kind == MovementKind.BET:
        return "We stop asking for this, and the player's debt stands."
    if not (movement.is_held and movement.amount):
        return "We stop sending this. No money moves in our books."
    return (
        "We stop sending this, and owe its amount to the operator instead of the player. "
        "Do it only once the operator has paid the player in another way."
    )


def _waiting(id: object) -> Movement:
    movement = Movement.objects.select_for_update(no_key=True).get(id=str(id))
    if movement.state != MovementState.WAITING:
        state = movement.get_state_display().lower()
        raise Refused("not_waiting", f"This is not in the outbox any more. It is {state}.")
    return movement


def _free_to_leave(id: object) -> Movement:
    """What would keep a win from being sent keeps it from being settled."""
    movement = Movement.objects.get(id=str(id))
    if movement.kind == MovementKind.WIN and movement.amount:
        holds.screen(movement.player_id, movement.amount, movement.currency)
    return _waiting(id)


def _settle(approval: Approval) -> None:
    movement, now = _free_to_leave(approval.subject_id), clock.now()
    # One that is on its way stays due until its answer is recorded, and may yet be accepted.
    if movement.due_at < now + _BEFORE_A_TRY:
        detail = "This is being sent, and the wallet may accept it. Approve once it has answered."
        raise Refused("being_sent", detail)
    sql.write(movements.ending([(movement.id, MovementState.SETTLED, movement.outcome)], now))
    if not (movement.is_held and movement.amount):
        return
    by: Any = approval.decided_by
    kind, player = TransactionKind.SEAMLESS_SETTLED, str(movement.player_id)
    legs = seamless_legs(kind, movement.operator_id, player, movement.currency, movement.amount)
    # Under the key of its sending, so that the ledger would refuse to let the money go twice.
    posting = Posting(
        f"{TransactionKind.SEAMLESS_SENT}:{movement.id}", kind, legs, str(movement.id)
    )
    [posted] = journal.post([(journal.Cause(CauseType.PERSON, by.pk), posting)])
    after = {"operator": movement.operator_id, "player": player, "currency": movement.currency}
    moved = {"amount": movement.amount, "transaction": posted, "seconded": approval.id}
    _log(movement, kind, by, reason=approval.reason, after=after | moved)


def _log(movement: Movement, action: str, by: Any, **values: Any) -> None:
    log.record(
        actor_id=by.pk, action=action, subject_type=SUBJECT, subject_id=movement.id, **values
    )


def _effect(approval: Approval) -> approvals.Effect:
    movement = Movement.objects.get(id=approval.subject_id)
    context = {"movement": movement, "consequence": consequence(movement)}
    return approvals.Effect("operators/wallets/approval.html", context)


SETTLE_OUTSIDE = approvals.Kind(
    "settle_outside",
    "Settling outside a wallet",
    "players.approve_adjustment",
    _settle,
    effect=_effect,
)
