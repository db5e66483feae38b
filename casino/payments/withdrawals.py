"""A player asks for money, which is held until it is paid or given back.

    requested → approved → sent → paid → returned
        ↓ rejected, cancelled
                    ↓ rejected, failed
                             ↓ failed

Whatever stops payouts recalls an approved one: it is `requested` again, and can still be recorded
as sent or failed, since it may have left already. A step that has been taken changes nothing when
it is asked for again. One that was given back, and had left after all, is for `late_payouts`.
"""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction

from casino.payments import providers, second_person
from casino.payments.models import OPEN, Payment, PaymentKind, WithdrawalRequest
from casino.payments.models import WithdrawalStatus as Status
from casino.payments.new_payments import NewPayment, refuse_another_fee
from casino.players.cash.outflows import admit_outflow, obstacles
from casino.players.cash.wallets import statement_of
from casino.players.cashier import PLAIN, Attachment, LockedWallet
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.players.protection.linked_accounts import linked_to
from casino.players.screening import Exit, Outflow
from casino.runtime import rollbacks
from casino.staff import approvals, log
from casino.staff.models import Approval, ApprovalStatus
from games.core import books
from games.core.books import EntryKind, TransactionKind
from games.core.fields import check_amount
from games.core.money import format_money, parse_currency
from games.core.refusals import Forbidden, Missing, Refused
from ledger import clock, journal, private_texts
from ledger.models import CauseType
from ledger.postings import Posting, transfer

MOST_OPEN = 50
RECALLED = "withdrawal_recalled"

# Once a request is approved, the money may be leaving, so its player can no longer take it back.
FOLLOWS: dict[Status, tuple[Status, ...]] = {
    Status.APPROVED: (Status.REQUESTED,),
    Status.SENT: (Status.APPROVED,),
    Status.PAID: (Status.SENT,),
    Status.REJECTED: (Status.REQUESTED, Status.APPROVED),
    Status.CANCELLED: (Status.REQUESTED,),
    Status.FAILED: (Status.APPROVED, Status.SENT),
    Status.RETURNED: (Status.PAID,),
}


@transaction.atomic
def ask(*, player: Player, amount: int, currency: str, by: Any = None) -> WithdrawalRequest:
    """`by` is a cashier who queues it for the player."""
    check_amount(amount)
    wallet = LockedWallet(player, books.held(str(player.pk), currency := parse_currency(currency)))
    if by is None:
        _refuse_money_of_the_site(wallet.player, currency)
    if player.withdrawal_requests.filter(status__in=OPEN).count() >= MOST_OPEN:
        detail = f"{MOST_OPEN} withdrawals are open. Cancel one, or wait until one is paid."
        raise Refused("too_many_withdrawals", detail, most=MOST_OPEN)
    now = clock.now()
    request = WithdrawalRequest.objects.create(
        player=player, amount=amount, currency=currency, requested_at=now, changed_at=now
    )
    wallet.move(
        TransactionKind.WITHDRAWAL_HELD,
        -amount,
        reference=str(request.id),
        key=request.id,
        by=by or player,
        attachment=step_of(request),
    )
    return request


@transaction.atomic
def approve(request_id: UUID, *, by: Any) -> WithdrawalRequest:
    """One that takes two people stays `requested` until somebody else has approved it too."""
    request = locked(request_id)
    if not _is_due(request, Status.APPROVED):
        return request
    first = first_approval(request)
    if not (first or by.has_perm("payments.handle_withdrawal")):
        raise Forbidden("permission_denied", "A cashier must approve this first.")
    _admit(request)
    if first:
        if first.requested_by_id != by.pk:
            approvals.approve(first.id, by=by)
            request.refresh_from_db()
    elif second_person.needs_two(request):
        request.approval = _ask_for_a_second(request, by)
        request.save(update_fields=["approval"])
    else:
        advance(request, Status.APPROVED)
        _record(request, step_of(request), by)
    return request


@transaction.atomic
def mark_sent(
    request_id: UUID, *, provider: str, provider_reference: str, by: Any
) -> WithdrawalRequest:
    """This records that the money has left, so nothing about the player can refuse it."""
    rollbacks.require_confirmed()
    through = providers.find_provider(provider)
    reference = providers.clean_reference(provider_reference)
    providers.take_turn(through, reference)
    request = locked(request_id)
    if not _is_due(request, Status.SENT):
        if (request.provider, request.reference) != (through, reference):
            detail = f"This was sent already, as {request.reference} through {request.provider}."
            raise Refused("already_sent", detail)
        return request
    providers.refuse_used(through, reference)
    request.provider, request.reference = through, reference
    _drop_first_approval(request, Status.SENT, by)
    late = {"recalled": True} if request.is_recalled else {}
    advance(request, Status.SENT)
    kept = private_texts.keep(reference, about=request.player_id)
    sent = Attachment(facts={"provider": through.id, "provider_reference": kept})
    _record(request, step_of(request, sent), by, **late)
    return request


@transaction.atomic
def mark_paid(
    request_id: UUID, *, by: Any, fee: int = 0, facts: Mapping[str, Any] = {}
) -> WithdrawalRequest:
    request = locked(request_id)
    if not _is_due(request, Status.PAID):
        assert request.payment
        refuse_another_fee(request.payment, fee)
        return request
    assert request.provider
    terms = (request.provider, request.reference, request.player, request.amount, request.currency)
    payment = NewPayment(PaymentKind.WITHDRAWAL, *terms, fee)
    held, extra = books.held(str(request.player_id), request.currency), payment.attachment()
    legs = transfer(held, payment.clearing, request.amount, EntryKind.WITHDRAWAL_PAID) + extra.legs
    journal.lock([held, payment.clearing])
    payout = Posting(_end_key(request), TransactionKind.WITHDRAWAL_PAID, legs, str(request.id))
    [posted] = journal.post([(journal.Cause(CauseType.PERSON, by.pk), payout)])
    request.payment = payment.keep(posted)
    advance(request, Status.PAID)
    _record(request, step_of(request, extra), by, transaction=posted, **facts)
    return request


@transaction.atomic
def mark_returned(
    request_id: UUID,
    *,
    reason: str,
    by: Any,
    fee: int = 0,
    amount: int = 0,
    facts: Mapping[str, Any] = {},
) -> WithdrawalRequest:
    """It was paid, and the player's bank sent back `amount`, or else all that was paid."""
    reason, request = log.required_reason(reason), locked(request_id)
    if not _is_due(request, Status.RETURNED):
        refuse_another_fee(Payment.objects.get(origin=request.payment), fee)
        return request
    assert request.payment
    if not (amount := amount or request.paid_amount):
        raise Refused("nothing_paid", "A booked break has given this back already.")
    payment = NewPayment.undoing(request.payment, PaymentKind.RETURN, amount=amount, fee=fee)
    advance(request, Status.RETURNED)
    receipt = payment.wallet().move(
        TransactionKind.WITHDRAWAL_RETURNED,
        amount,
        reference=str(request.id),
        key=request.id,
        reason=reason,
        by=by,
        attachment=step_of(request, payment.attachment(**facts)),
    )
    payment.keep(receipt.id)
    return request


@transaction.atomic
def reject(request_id: UUID, *, reason: str, by: Any) -> WithdrawalRequest:
    return _release(locked(request_id), Status.REJECTED, log.required_reason(reason), by)


@transaction.atomic
def mark_failed(request_id: UUID, *, reason: str, by: Any) -> WithdrawalRequest:
    return _release(locked(request_id), Status.FAILED, log.required_reason(reason), by)


@transaction.atomic
def cancel(request_id: UUID, *, player: Player) -> WithdrawalRequest:
    if not player.withdrawal_requests.filter(id=request_id).exists():
        raise _missing()
    if not settings.CASINO_CANCEL_WITHDRAWALS:
        raise Refused("cancelling_forbidden", "A withdrawal cannot be cancelled on this site.")
    rollbacks.require_confirmed()  # it may have been paid in the history that was lost
    request = locked(request_id)
    if request.is_recalled:
        raise Refused("wrong_status", "This withdrawal was approved, and cannot be cancelled.")
    return _release(request, Status.CANCELLED, "", player.user)


@transaction.atomic
def recall(player: Player) -> None:
    """Sends a person's approved withdrawals back to the queue, if anything stops payouts now."""
    player = lock_player(player)
    accounts = [player, *linked_to([player])[player.pk]]
    approved = WithdrawalRequest.objects.filter(status=Status.APPROVED).order_by("id")
    for owner in {one.player for one in approved.filter(player__in=accounts)}:
        for request in approved.filter(player=owner) if obstacles(lock_player(owner)) else ():
            advance(request, Status.REQUESTED)
            log.record(
                actor_id=None,
                action=RECALLED,
                subject_type="player",
                subject_id=owner.pk,
                after=step_of(request).facts,
            )


def recall_all() -> None:
    """For what stops many at once: a restore, or a start with stricter settings."""
    owed = Player.objects.filter(withdrawal_requests__status=Status.APPROVED)
    for player in owed.distinct().order_by("pk"):
        recall(player)


def may_become(request: WithdrawalRequest, status: Status) -> bool:
    was_approved = request.is_recalled and Status.APPROVED in FOLLOWS[status]
    return was_approved or request.status in FOLLOWS[status]


def lock_withdrawals(player: Player) -> Player:
    """Deciding an approval locks it before its player, so whatever may end one does too."""
    waiting = approvals.pending().filter(kind=LARGE_WITHDRAWAL.name, subject_id=str(player.pk))
    list(waiting.select_for_update(no_key=True).values_list("id"))
    return lock_player(player)


def stoppable(player: Player) -> list[WithdrawalRequest]:
    unsent = player.withdrawal_requests.filter(status__in=FOLLOWS[Status.REJECTED])
    return list(unsent.order_by("id"))


def first_approval(request: WithdrawalRequest) -> Approval | None:
    """The one that waits for a second person, if any does."""
    approval = request.approval
    return approval if approval and approval.status == ApprovalStatus.PENDING else None


def _refuse_money_of_the_site(player: Player, currency: str) -> None:
    """A payout from here would pass by the checks of the site that the money came from."""
    if player.user.has_usable_password():
        return
    entries = statement_of(player).filter(account__currency=currency)
    came_by_transfer = entries.filter(kind=EntryKind.TRANSFER_IN).exists()
    if came_by_transfer and not entries.filter(kind=EntryKind.DEPOSIT).exists():
        detail = "Your money goes back to the site that you came from. Withdraw it there."
        raise Refused("leaves_by_transfer", detail)


def _admit(request: WithdrawalRequest) -> None:
    admit_outflow(Outflow(request.player, request.amount, request.currency, Exit.APPROVAL))


def _ask_for_a_second(request: WithdrawalRequest, by: Any) -> Approval:
    money = format_money(request.amount, request.currency)
    return approvals.request(
        LARGE_WITHDRAWAL,
        subject_type="player",
        subject_id=request.player_id,
        summary=f"Pay out {money} to {request.player}",
        facts={"Pay out": money},
        payload={"withdrawal": request.id, "amount": request.amount, "currency": request.currency},
        reason=second_person.rule(request.currency),
        by=by,
    )


def _approve_as_second(approval: Approval) -> None:
    request = locked(approval.payload["withdrawal"])
    if _is_due(request, Status.APPROVED):
        _admit(request)
        advance(request, Status.APPROVED)
        _record(request, step_of(request), approval.decided_by, seconded=approval.id)


def _release(request: WithdrawalRequest, status: Status, reason: str, by: Any) -> WithdrawalRequest:
    """Nobody is asked whether the player may have the money: it is theirs already."""
    if not _is_due(request, status):
        return request
    _drop_first_approval(request, status, by)
    advance(request, status)
    LockedWallet(request.player, books.held(str(request.player_id), request.currency)).move(
        TransactionKind.WITHDRAWAL_RELEASED,
        request.amount,
        reference=str(request.id),
        reason=reason,
        by=by,
        attachment=step_of(request, Attachment(key=_end_key(request))),
    )
    return request


def _drop_first_approval(request: WithdrawalRequest, status: Status, by: Any) -> None:
    if first := first_approval(request):
        approvals.lapse(first.id, by=by, comment=f"The withdrawal was {status}.")


def _end_key(request: WithdrawalRequest) -> str:
    """Paying and releasing share one key, so the ledger lets a hold go only once."""
    return f"withdrawal_end:{request.id}"


def locked(request_id: UUID) -> WithdrawalRequest:
    owner = Player.objects.filter(withdrawal_requests=request_id).first()
    if owner is None:
        raise _missing()
    return lock_withdrawals(owner).withdrawal_requests.get(id=request_id)


def _missing() -> Missing:
    return Missing("not_found", "There is no such withdrawal.")


def _is_due(request: WithdrawalRequest, status: Status) -> bool:
    """False if it has that status already."""
    if request.status != status and not may_become(request, status):
        needed = " or ".join(FOLLOWS[status])
        detail = f"This withdrawal is {request.status}. Only one that is {needed} can be {status}."
        raise Refused("wrong_status", detail)
    return request.status != status


def advance(request: WithdrawalRequest, status: Status) -> None:
    request.status, request.changed_at = status, clock.now()
    if status == Status.APPROVED:
        request.approved_at = request.changed_at
    request.save()


def step_of(request: WithdrawalRequest, given: Attachment = PLAIN) -> Attachment:
    """For the log row of the step that the request has just taken."""
    facts = {
        "withdrawal": request.id,
        "status": request.status,
        "amount": request.amount,
        "currency": request.currency,
    }
    if (moved := given.facts.get("amount", request.amount)) != request.amount:
        facts |= {"amount": moved, "requested": request.amount}
    return given._replace(action=f"withdrawal_{request.status}", facts={**given.facts, **facts})


def _record(request: WithdrawalRequest, attachment: Attachment, by: Any, **more: Any) -> None:
    """For a step that leaves the wallet alone. `LockedWallet.move` records the others."""
    log.of_player(request.player_id, attachment.action, by, after={**attachment.facts, **more})


LARGE_WITHDRAWAL = approvals.Kind(
    "large_withdrawal", "Large withdrawal", "payments.second_withdrawal", _approve_as_second
)
