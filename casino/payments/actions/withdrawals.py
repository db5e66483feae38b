"""The steps that staff take on a withdrawal."""

from functools import partial
from typing import Annotated, Any

from msgspec import Struct

from casino.adminkit.forms import StaffReason
from casino.adminkit.pages import Done
from casino.adminkit.record_forms import look
from casino.adminkit.references import list_url, page_url
from casino.payments import late_payouts, withdrawals
from casino.payments.actions.payments import provider_choices
from casino.payments.api.withdrawals import REQUESTS, NewWithdrawalRequest, for_staff
from casino.payments.models import WithdrawalRequest
from casino.payments.models import WithdrawalStatus as Status
from casino.players.actions.cash import MOVE_CASH, Fee, ProviderCode, ProviderReference
from casino.players.actions.resource import has_money_here, own_currency
from casino.players.cash import outflows
from casino.players.models import Player
from casino.staff.actions import Action, Resource, RetryKey
from casino.staff.api import ASKS_A_SECOND_PERSON
from games.core.fields import Reason

HANDLE, SECOND = "payments.handle_withdrawal", "payments.second_withdrawal"


class WithdrawalSending(Struct, frozen=True):
    provider: Annotated[ProviderCode, look(help="A manager adds one under Providers.")]
    provider_reference: ProviderReference


class WithdrawalPayout(Struct, frozen=True):
    fee: Fee = 0


class WithdrawalEnding(Struct, frozen=True):
    """The `reason` is for staff. The player is never shown it."""

    reason: Annotated[Reason, look(help="Kept in the staff log. The player never sees it.")]


class WithdrawalReturn(WithdrawalEnding, frozen=True):
    fee: Fee = 0


class LatePayout(WithdrawalSending, frozen=True):
    reason: StaffReason
    fee: Fee = 0


THROUGH = {"provider": partial(provider_choices, "Choose a provider")}


def _step(status: Status, **declared: Any) -> Action:
    """Whoever takes one goes back to the queue."""

    def told(before: WithdrawalRequest, after: WithdrawalRequest) -> Done:
        outcome = status if after.status == status else "a second person must approve it"
        return Done(f"{after} for {after.player}: {outcome}.", list_url(WithdrawalRequest))

    usual: dict[str, Any] = {
        "permission": HANDLE,
        "open_when": lambda request, user: withdrawals.may_become(request, status),
    }
    return Action(on=WithdrawalRequest, page=status, done=told, **usual | declared)


def _may_approve(request: WithdrawalRequest, user: Any) -> bool:
    if request.status != Status.REQUESTED or outflows.obstacles(request.player):
        return False
    if first := withdrawals.first_approval(request):
        return first.requested_by_id != user.pk and user.has_perm(SECOND)
    return user.has_perm(HANDLE)


def _before_sending(request: WithdrawalRequest) -> str:
    if request.is_recalled:
        return "Do not pay it. Record it only if it had left already: managers are told."
    return "Pay it at the provider, and record that here. It stays held until it is paid."


Action(
    on=Player,
    name="withdrawal-requests",
    title="Queue a withdrawal",
    permission=MOVE_CASH,
    run=withdrawals.ask,
    takes=NewWithdrawalRequest,
    summary="Queue a withdrawal for a player, as if they had asked",
    answer=for_staff,
    status=201,
    key=RetryKey.REQUIRED,
    page="queue-withdrawal",
    open_when=has_money_here,
    leads=True,
    intro="As if the player had asked. The money is held at once, and paid once it is approved.",
    submit="Queue it",
    choices={"currency": own_currency},
    done=lambda player, asked: Done(f"{asked} is queued.", page_url(WithdrawalRequest, asked.id)),
)

Resource(
    records=REQUESTS,
    name="withdrawal",
    route="withdrawal-requests",
    page="payments/withdrawalrequest",
    answer=for_staff,
    template="payments/step.html",
)
_step(
    Status.APPROVED,
    name="approve",
    title="Approve",
    permission=(HANDLE, SECOND),
    run=withdrawals.approve,
    summary="Approve a withdrawal",
    description="A large one stays `requested` until a second person has approved it too.",
    open_when=_may_approve,
    leads=True,
    one_click=True,
    intro="Once it is approved, the player can no longer cancel it.",
)
_step(
    Status.SENT,
    name="sent",
    title="Mark as sent",
    run=withdrawals.mark_sent,
    takes=WithdrawalSending,
    summary="Record that an approved withdrawal was handed to a provider",
    leads=lambda request: not request.is_recalled,
    intro=_before_sending,
    choices=THROUGH,
)
_step(
    Status.PAID,
    name="paid",
    title="Mark as paid",
    run=withdrawals.mark_paid,
    takes=WithdrawalPayout,
    summary="Record that the provider paid a withdrawal",
    leads=True,
    intro="The provider has confirmed that the money reached the player.",
)
_step(
    Status.REJECTED,
    name="reject",
    title="Reject",
    run=withdrawals.reject,
    takes=WithdrawalEnding,
    summary="Reject a withdrawal that is not yet sent, and give the money back",
    dangerous=True,
    intro="The money goes back to the wallet.",
)
_step(
    Status.FAILED,
    name="failed",
    title="Mark as failed",
    run=withdrawals.mark_failed,
    takes=WithdrawalEnding,
    summary="Record that a withdrawal could not be paid, and give the money back",
    dangerous=True,
    intro="The provider could not pay it. The money goes back to the wallet.",
)
_step(
    Status.RETURNED,
    name="returned",
    title="Mark as returned",
    run=withdrawals.mark_returned,
    takes=WithdrawalReturn,
    summary="Record that a paid withdrawal came back, and give the money back",
    dangerous=True,
    intro="It was paid, and the player's bank sent it back. The money goes back to the wallet.",
)
Action(
    on=WithdrawalRequest,
    name="paid-late",
    title="It was paid after all",
    permission=late_payouts.MAY_ASK,
    run=late_payouts.ask,
    takes=LatePayout,
    summary="Ask to record that a withdrawal which was given back had been paid after all",
    open_when=lambda request, user: late_payouts.may_have_left(request),
    intro="Once a second person approves, the amount leaves the wallet again. What the wallet "
    "cannot cover becomes a debt.",
    choices=THROUGH,
    initial=lambda request, user: {
        "provider": request.provider and request.provider.code,
        "provider_reference": request.reference,
    },
    **ASKS_A_SECOND_PERSON,
)
