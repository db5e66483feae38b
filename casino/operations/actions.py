"""What staff do after a restore: enter again the payouts that were lost, and confirm it."""

from functools import partial
from typing import Annotated, Any
from uuid import UUID

from django import forms
from django.urls import reverse
from msgspec import Meta, Struct

from casino.adminkit.forms import ReadField
from casino.adminkit.pages import Done, Parent
from casino.adminkit.record_forms import look
from casino.operations.api import present
from casino.operations.rollbacks import going_back, reentering
from casino.operations.rollbacks.reentering import ReenteredPayout, Way
from casino.payments.actions.withdrawals import SECOND, THROUGH, WithdrawalSending
from casino.payments.models import WithdrawalRequest, WithdrawalStatus
from casino.players.actions.cash import MOVE_CASH, Currency
from casino.players.actions.resource import only
from casino.players.models import Player
from casino.runtime.models import Rollback
from casino.staff.actions import Action, Resource, RetryKey
from casino.users.models import User
from games.core.currencies import MONEY_DECIMALS
from games.core.fields import Amount
from games.core.money import format_money
from games.core.refusals import Malformed, quoted

_WAYS = {
    Way.DESK: "At the desk",
    Way.TRANSFER: "As a transfer to the operator's wallet",
    Way.WITHDRAWAL: "Through a provider, as a withdrawal that is not listed",
}


RESTORE = Parent("Restore", "restore")


def _id_of(name: str) -> UUID:
    found = {
        *Player.objects.filter(user__in=User.objects.named(name)),
        *Player.objects.filter(external_id=name),
    }
    if not found:
        raise forms.ValidationError(f"No player has the username or id {quoted(name)}.")
    if len(found) > 1:
        raise forms.ValidationError(
            f"{quoted(name)} is the username or id of more than one player. Give their other one."
        )
    return found.pop().pk


class RestoreConfirmation(Struct, frozen=True):
    """`through` is the id of the newest of `restores` that you have read. The others must be true.

    They vouch that this is the only live site, and that what was lost has been entered again.
    """

    through: Annotated[int, look(widget=forms.HiddenInput)]
    only_site: Annotated[bool, look(label="This is the only live site, and no rehearsal")]
    entered: Annotated[bool, look(label="What was lost has been entered again")]


class LostPayout(Struct, frozen=True):
    """A `transfer` needs the operator's own `reference`, so that it is not made a second time."""

    player: Annotated[
        UUID,
        look(
            field=partial(ReadField, _id_of), help="Their username, or the operator's id for them."
        ),
    ]
    way: Annotated[Way, look(label="How it was paid", labels=_WAYS)]
    currency: Currency
    amount: Amount
    reference: Annotated[
        str,
        Meta(max_length=100),
        look(help="A transfer needs the operator's own, so that it is not made a second time."),
    ] = ""


def _confirm(*, through: int, by: Any, **vouched: bool) -> list[Rollback]:
    for name, is_so in vouched.items():
        if not is_so:
            raise Malformed("required", "Confirming needs this.", name)
    return going_back.confirm(by=by, through=through)


def _paid(_: None, payout: ReenteredPayout) -> str | Done:
    if payout.withdrawal:
        url = reverse("admin:reenter_sending", args=[payout.withdrawal])
        return Done("The withdrawal is asked for again, and its money is held.", url)
    money = format_money(payout.amount, payout.currency)
    return f"Recorded that {Player.objects.get(pk=payout.player)} was paid {money}."


def _before_sending(request: WithdrawalRequest) -> str:
    money = format_money(request.amount, request.currency)
    return (
        f"Only if the provider shows that {request.player}'s withdrawal of {money} "
        "was sent in the lost stretch. Send nothing now."
    )


def _sent(before: WithdrawalRequest, after: WithdrawalRequest) -> str | Done:
    if after.status == WithdrawalStatus.APPROVED or after.is_recalled:
        return Done("It has its approval. A cashier must record it.", reverse("admin:restore"))
    if after.status == WithdrawalStatus.REQUESTED:
        return Done("A second person must record that too.", reverse("admin:restore"))
    return "It is recorded as sent."


Resource(
    records=Rollback.objects.all(),
    name="reenter",
    route="restores",
    page="restore",
    parent=RESTORE,
)
CONFIRM = Action(
    on=Rollback,
    name="confirm",
    title="Confirm a restore, so that play and payouts go on",
    permission=going_back.CONFIRM,
    run=_confirm,
    takes=RestoreConfirmation,
    of_record=False,
    in_person=True,
    answer=present,
    page=None,
    initial=lambda _, user: {
        "through": going_back.unconfirmed().values_list("id", flat=True).last()
    },
    done=lambda _, confirmed: Done(
        "The restore is confirmed. Play and payouts go on.", reverse("admin:index")
    ),
)
Action(
    on=Rollback,
    name="payouts",
    title="Record a payout that was made",
    permission=MOVE_CASH,
    run=reentering.payout,
    takes=LostPayout,
    of_record=False,
    summary="Record a payout that was made in the stretch that a restore lost",
    answer=ReenteredPayout,
    status=201,
    key=RetryKey.REQUIRED,
    page="payout",
    intro="Only for money that left in the lost stretch. Hand over nothing now.",
    choices={"currency": lambda _, user: only(sorted(MONEY_DECIMALS))},
    done=_paid,
)
SENDING = Action(
    on=WithdrawalRequest,
    name="sent-before-restore",
    title="Record that it was sent",
    permission=SECOND,
    run=reentering.sending,
    takes=WithdrawalSending,
    summary="Record that a withdrawal was sent in the stretch that a restore lost",
    description="It is approved first, if it was not. Until it is `sent`, another must record it.",
    page=None,
    intro=_before_sending,
    choices=THROUGH,
    template="adminkit/form.html",
    done=_sent,
)
