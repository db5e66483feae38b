"""A player asks for money, which is held until it is paid or given back.

    requested → approved → sent → paid → returned
        ↓ rejected, cancelled
                    ↓ rejected, failed
                             ↓ failed

A step that has been taken already changes nothing when it is asked for again.
"""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction

from casino.payments import providers
from casino.payments.lines import Line
from casino.payments.models import OPEN, PaymentKind, WithdrawalRequest
from casino.payments.models import WithdrawalStatus as Status
from casino.players import screening
from casino.players.admission import admit_withdrawal
from casino.players.cashier import PLAIN, Desk, Particulars, refuse_debts
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.players.wallets import debts_of, statement_of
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
def ask(*, player: Player, amount: int, currency: str) -> WithdrawalRequest:
    check_amount(amount)
    currency, player = parse_currency(currency), lock_player(player)
    admit_withdrawal(player)
    _refuse_money_of_the_site(player, currency)
    if player.withdrawal_requests.filter(status__in=OPEN).count() >= MOST_OPEN:
        detail = f"You have {MOST_OPEN} withdrawals open. Cancel one, or wait until one is paid."
        raise Refused("too_many_withdrawals", detail)
    desk = Desk(player, books.held(str(player.pk), currency))
    desk.refuse_debts()
    now = clock.now()
    request = WithdrawalRequest.objects.create(
        player=player, amount=amount, currency=currency, requested_at=now, changed_at=now
    )
    receipt = desk.move(
        TransactionKind.WITHDRAWAL_HELD,
        -amount,
        reference=str(request.id),
        key=request.id,
        by=player,
        particulars=_particulars(request),
    )
    screening.notice(screening.Outflow(player, amount, currency, receipt.id, request.id))
    return request


@transaction.atomic
def approve(request_id: UUID, *, by: Any) -> WithdrawalRequest:
    """A large one stays `requested` until somebody else has approved it too."""
    request = _locked(request_id)
    if not _is_due(request, Status.APPROVED):
        return request
    first = first_approval(request)
    if not (first or by.has_perm("payments.handle_withdrawal")):
        raise Forbidden("permission_denied", "A cashier must approve this first.")
    _refuse_obstacles(request.player)
    if first:
        if first.requested_by_id != by.pk:
            approvals.approve(first.id, by=by)
            request.refresh_from_db()
    elif needs_two(request):
        request.approval = _ask_for_a_second(request, by)
        request.save(update_fields=["approval"])
    else:
        _advance(request, Status.APPROVED)
        _record(request, _particulars(request), by)
    return request


@transaction.atomic
def mark_sent(
    request_id: UUID, *, provider: str, provider_reference: str, by: Any
) -> WithdrawalRequest:
    """This records that the money has left, so nothing about the player can refuse it."""
    through = providers.find_provider(provider)
    reference = providers.clean_reference(provider_reference)
    providers.take_turn(through, reference)
    request = _locked(request_id)
    if not _is_due(request, Status.SENT):
        if (request.provider, request.reference) != (through, reference):
            detail = f"This was sent already, as {request.reference} through {request.provider}."
            raise Refused("already_sent", detail)
        return request
    providers.refuse_used(through, reference)
    request.provider, request.reference = through, reference
    _advance(request, Status.SENT)
    kept = private_texts.keep(reference, about=request.player_id)
    sent = Particulars(facts={"provider": through.id, "provider_reference": kept})
    _record(request, _particulars(request, sent), by)
    return request


@transaction.atomic
def mark_paid(request_id: UUID, *, by: Any, fee: int = 0) -> WithdrawalRequest:
    request = _locked(request_id)
    if not _is_due(request, Status.PAID):
        return request
    assert request.provider
    terms = (request.provider, request.reference, request.player, request.amount, request.currency)
    line = Line(PaymentKind.WITHDRAWAL, *terms, fee)
    held, extra = books.held(str(request.player_id), request.currency), line.particulars()
    legs = transfer(held, line.clearing, request.amount, EntryKind.WITHDRAWAL_PAID) + extra.legs
    journal.lock([held, line.clearing])
    payout = Posting(_end_key(request), TransactionKind.WITHDRAWAL_PAID, legs, str(request.id))
    [posted] = journal.post([(journal.Cause(CauseType.PERSON, by.pk), payout)])
    request.payment = line.keep(posted)
    _advance(request, Status.PAID)
    _record(request, _particulars(request, extra), by, transaction=posted)
    return request


@transaction.atomic
def mark_returned(request_id: UUID, *, reason: str, by: Any, fee: int = 0) -> WithdrawalRequest:
    """It was paid, and the player's bank sent it back."""
    reason, request = log.required_reason(reason), _locked(request_id)
    if not _is_due(request, Status.RETURNED):
        return request
    assert request.payment
    line = Line.undoing(request.payment, PaymentKind.RETURN, amount=request.amount, fee=fee)
    _advance(request, Status.RETURNED)
    receipt = line.desk().move(
        TransactionKind.WITHDRAWAL_RETURNED,
        request.amount,
        reference=str(request.id),
        key=request.id,
        reason=reason,
        by=by,
        particulars=_particulars(request, line.particulars()),
    )
    line.keep(receipt.id)
    return request


@transaction.atomic
def reject(request_id: UUID, *, reason: str, by: Any) -> WithdrawalRequest:
    return _release(_locked(request_id), Status.REJECTED, log.required_reason(reason), by)


@transaction.atomic
def mark_failed(request_id: UUID, *, reason: str, by: Any) -> WithdrawalRequest:
    return _release(_locked(request_id), Status.FAILED, log.required_reason(reason), by)


@transaction.atomic
def cancel(request_id: UUID, *, player: Player) -> WithdrawalRequest:
    if not player.withdrawal_requests.filter(id=request_id).exists():
        raise _missing()
    return _release(_locked(request_id), Status.CANCELLED, "", player.user)


def lock_withdrawals(player: Player) -> Player:
    """Deciding an approval locks it before its player, so whatever may end one does too."""
    waiting = approvals.pending().filter(kind=LARGE_WITHDRAWAL.name, subject_id=str(player.pk))
    list(waiting.select_for_update(no_key=True).values_list("id"))
    return lock_player(player)


def stoppable(player: Player) -> list[WithdrawalRequest]:
    unsent = player.withdrawal_requests.filter(status__in=FOLLOWS[Status.REJECTED])
    return list(unsent.order_by("id"))


def needs_two(request: WithdrawalRequest) -> bool:
    return request.amount > settings.CASINO_LARGE_WITHDRAWAL[request.currency]


def first_approval(request: WithdrawalRequest) -> Approval | None:
    """The one that waits for a second person, if any does."""
    approval = request.approval
    return approval if approval and approval.status == ApprovalStatus.PENDING else None


def obstacles(player: Player) -> Iterator[Refused]:
    """Why nothing should be paid to the player now. For staff's eyes only."""
    for check in (lambda: admit_withdrawal(player), lambda: refuse_debts(debts_of(player))):
        try:
            check()
        except Refused as refusal:
            yield refusal
    yield from screening.obstacles(player)


def _refuse_money_of_the_site(player: Player, currency: str) -> None:
    """A payout from here would pass by the checks of the site that the money came from."""
    if player.user.has_usable_password():
        return
    entries = statement_of(player).filter(account__currency=currency)
    came_by_transfer = entries.filter(kind=EntryKind.TRANSFER_IN).exists()
    if came_by_transfer and not entries.filter(kind=EntryKind.DEPOSIT).exists():
        detail = "Your money goes back to the site that you came from. Withdraw it there."
        raise Refused("leaves_by_transfer", detail)


def _refuse_obstacles(player: Player) -> None:
    for obstacle in obstacles(player):
        raise obstacle


def _ask_for_a_second(request: WithdrawalRequest, by: Any) -> Approval:
    money = format_money(request.amount, request.currency)
    most = format_money(settings.CASINO_LARGE_WITHDRAWAL[request.currency], request.currency)
    return approvals.request(
        LARGE_WITHDRAWAL,
        subject_type="player",
        subject_id=request.player_id,
        summary=f"Pay out {money} to {request.player}",
        facts={"Pay out": money},
        payload={"withdrawal": request.id, "amount": request.amount, "currency": request.currency},
        reason=f"A withdrawal above {most} takes two people.",
        by=by,
    )


def _approve_as_second(approval: Approval) -> None:
    request = _locked(approval.payload["withdrawal"])
    if _is_due(request, Status.APPROVED):
        _refuse_obstacles(request.player)
        _advance(request, Status.APPROVED)
        _record(request, _particulars(request), approval.decided_by, seconded=approval.id)


def _release(request: WithdrawalRequest, status: Status, reason: str, by: Any) -> WithdrawalRequest:
    """Nobody is asked whether the player may have the money: it is theirs already."""
    if not _is_due(request, status):
        return request
    if first := first_approval(request):
        approvals.lapse(first.id, by=by, comment=f"The withdrawal was {status}.")
    _advance(request, status)
    Desk(request.player, books.held(str(request.player_id), request.currency)).move(
        TransactionKind.WITHDRAWAL_RELEASED,
        request.amount,
        reference=str(request.id),
        reason=reason,
        by=by,
        particulars=_particulars(request, Particulars(key=_end_key(request))),
    )
    return request


def _end_key(request: WithdrawalRequest) -> str:
    """Paying and releasing share one key, so the ledger lets a hold go only once."""
    return f"withdrawal_end:{request.id}"


def _locked(request_id: UUID) -> WithdrawalRequest:
    owner = Player.objects.filter(withdrawal_requests=request_id).first()
    if owner is None:
        raise _missing()
    return lock_withdrawals(owner).withdrawal_requests.get(id=request_id)


def _missing() -> Missing:
    return Missing("not_found", "There is no such withdrawal.")


def _is_due(request: WithdrawalRequest, status: Status) -> bool:
    """False if it has that status already."""
    if request.status not in (status, *FOLLOWS[status]):
        needed = " or ".join(FOLLOWS[status])
        detail = f"This withdrawal is {request.status}. Only one that is {needed} can be {status}."
        raise Refused("wrong_status", detail)
    return request.status != status


def _advance(request: WithdrawalRequest, status: Status) -> None:
    request.status, request.changed_at = status, clock.now()
    request.save()


def _particulars(request: WithdrawalRequest, given: Particulars = PLAIN) -> Particulars:
    """For the log row of the step that the request has just taken."""
    facts = {
        "withdrawal": request.id,
        "status": request.status,
        "amount": request.amount,
        "currency": request.currency,
    }
    return given._replace(action=f"withdrawal_{request.status}", facts={**given.facts, **facts})


def _record(request: WithdrawalRequest, particulars: Particulars, by: Any, **more: Any) -> None:
    """For a step that leaves the wallet alone. The desk records the others."""
    log.of_player(request.player_id, particulars.action, by, after={**particulars.facts, **more})


LARGE_WITHDRAWAL = approvals.Kind(
    "large_withdrawal", "Large withdrawal", "payments.second_withdrawal", _approve_as_second
)
