"""What staff do to a webhook."""

from functools import partial
from typing import Annotated, Any
from uuid import UUID

from django import forms
from msgspec import UNSET, Meta, Struct, UnsetType

from casino.adminkit.pages import Done
from casino.adminkit.record_forms import look
from casino.adminkit.references import list_url
from casino.operators.feed import signing, webhooks
from casino.operators.feed.models import Webhook
from casino.operators.feed.webhooks_api import WebhookDelivery, status_of, with_secret
from casino.players import operators
from casino.players.operators import OperatorCode
from casino.runtime.outbound import addresses
from casino.staff.actions import Action, Resource, Secret

MANAGE = "feed.manage_webhook"

_Place = Annotated[int, Meta(ge=1, le=2**53)]


class _WordsField(forms.CharField):
    def clean(self, value: Any) -> Any:
        return super().clean(value).replace(",", " ").split()


_Address = Annotated[str, Meta(max_length=addresses.MAX_URL_LENGTH)]
_Types = Annotated[tuple[str, ...], Meta(max_length=200)]
_ADDRESS = look(label="Address", help="Such as https://example.com/casino/webhook.", required=True)
_TYPES = look(
    field=_WordsField,
    help="Such as transaction.posted, player.*, alert.*, table.deal_settled. Empty is everything.",
)


class _Receiver(Struct, frozen=True, forbid_unknown_fields=True):
    url: Annotated[_Address, _ADDRESS]
    types: Annotated[_Types, _TYPES] = ()


class NewWebhook(_Receiver, frozen=True):
    """`types` are as the feed takes them. None is every type.

    With an `operator`, or by an operator's token, it gets only what is that operator's own.
    """

    operator: (
        Annotated[OperatorCode, look(help="It gets only that operator's part. This is final.")]
        | None
    ) = None


class WebhookChanges(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is. New `types` apply from the place that it has reached."""

    url: _Address | UnsetType = UNSET
    types: _Types | UnsetType = UNSET


class RemovedWebhook(Struct, frozen=True):
    id: UUID


def _removed(id: UUID) -> RemovedWebhook:
    return RemovedWebhook(id)


class WebhookRotation(Struct, frozen=True, forbid_unknown_fields=True):
    """For this long, the secret before signs each delivery too."""

    overlap_hours: Annotated[
        int,
        Meta(ge=0, le=webhooks.MOST_OVERLAP_HOURS),
        look(
            label="Hours for which the old secret signs too",
            help="Time to give the receiver the new one. If the old one has leaked, do that soon.",
        ),
    ] = webhooks.OVERLAP_HOURS


class WebhookReplay(Struct, frozen=True, forbid_unknown_fields=True):
    """Places in the feed, both included. Without them, all of it."""

    first: Annotated[_Place, look(label="First place")] = 1
    last: (
        Annotated[_Place, look(label="Last place", help="Empty is the end of the feed.")] | None
    ) = None


_SECRET = Secret(
    template="operators/feed/secret.html",
    context=lambda _, webhook: {"webhook": webhook, "secret": signing.secret_of(webhook)},
    missed="That was already done. If you missed the secret, rotate it.",
    answer=with_secret,
)

Resource(
    records=Webhook.objects.all(),
    name="webhook",
    route="webhooks",
    page="feed/webhook",
    has_operator=True,
    answer=status_of,
    # The rest changes with every delivery.
    state=lambda webhook: (webhook.enabled, webhook.secret_made_at, webhook.url, webhook.types),
    template="users/form.html",
)
_action = partial(Action, on=Webhook, permission=MANAGE)

_action(
    name="",
    title="Add a webhook",
    run=webhooks.create,
    takes=NewWebhook,
    of_record=False,
    secret=_SECRET,
    status=201,
    leads=True,
    intro="From now on, this address is sent each item of these types, with its players' money. "
    "Its alerts are those that you may see, without their texts.",
    submit="Add the webhook",
    choices={"operator": lambda _, user: operators.choices("None: it gets everything")},
    template="users/form.html",
)
_action(
    name="",
    title="Edit",
    run=webhooks.change,
    takes=WebhookChanges,
    summary="Change a webhook's address or types",
    operation_id="webhooks_change",
    page="edit",
    intro=lambda webhook: (
        f"At present {webhook.url} gets {', '.join(webhook.types) or 'everything'}. It keeps its "
        "secret and its place, and whatever is waiting goes to the address given here."
    ),
    submit="Save",
    form=_Receiver,
    initial=lambda webhook, user: {"url": webhook.url, "types": ", ".join(webhook.types)},
    done="Saved.",
)
_action(
    name="replay",
    title="Replay",
    run=webhooks.replay,
    takes=WebhookReplay,
    summary="Deliver a range of the feed again",
    open_when=lambda webhook, user: webhook.enabled,
    intro="The items at these places are sent again with the same ids, beside new ones.",
    submit="Send them again",
    done="The replay has begun.",
)
_action(
    name="rotate",
    title="Rotate the secret",
    run=webhooks.rotate,
    takes=WebhookRotation,
    secret=_SECRET,
    summary="Give a webhook a new secret",
    submit="Make a new secret",
)
_action(
    name="remove",
    title="Remove",
    run=webhooks.remove,
    summary="Remove a webhook, with its secret and its deliveries",
    answer=_removed,
    dangerous=True,
    intro="Nothing more is sent, not even what is waiting, and this cannot be undone. To stop it "
    "for a while, disable it instead.",
    submit="Remove the webhook",
    done=lambda webhook, _: Done(f"{webhook} is removed.", list_url(Webhook)),
)
# These have no page: their buttons send the name to the webhook's own.
SWITCHES = (
    _action(
        name="test",
        title="Send a test. Its outcome is among the deliveries",
        run=webhooks.send_test,
        answer=WebhookDelivery,
        status=201,
        page=None,
        done="A test is on its way. Its outcome is in the list below.",
    ),
    _action(
        name="disable",
        title="Stop deliveries, keeping the webhook's place",
        run=webhooks.disable,
        page=None,
        done="Disabled. It keeps its place in the feed.",
    ),
    _action(
        name="enable",
        title="Carry on from where it stopped, and retry at once",
        run=webhooks.enable,
        page=None,
        done="What is waiting is being sent.",
    ),
)
