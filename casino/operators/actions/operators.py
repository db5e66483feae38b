"""What managers do with operators."""

from functools import partial
from typing import Annotated, Any

from django import forms
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from casino.adminkit.record_forms import Choices, look
from casino.operators import records
from casino.operators.operators_api import operator_of
from casino.players.models import Operator
from casino.players.operators import OperatorCode
from casino.runtime.outbound.addresses import MAX_URL_LENGTH
from casino.staff.actions import Action, Resource
from casino.users.models import MANAGE_OPERATORS

_Name = Annotated[str, Meta(min_length=1, max_length=records.NAME_LENGTH)]
_WalletUrl = Annotated[
    str,
    Meta(max_length=MAX_URL_LENGTH),
    look(label="Wallet's address", help="Only for one that keeps its players' money itself."),
]
_PublicKey = Annotated[
    str,
    Meta(max_length=4000),
    look(label="Its public key", widget=forms.Textarea, help="RSA, in PEM. It signs its calls."),
]


class NewOperator(Struct, frozen=True):
    """With a `wallet_url` and its `public_key` it is seamless, and otherwise it never is."""

    code: Annotated[OperatorCode, look(help="What the API and the books call it. It is final.")]
    name: _Name
    wallet_url: _WalletUrl | None = None
    public_key: _PublicKey | None = None


class OperatorChanges(Struct, frozen=True):
    """What is left out stays as it is."""

    name: Annotated[_Name | UnsetType, look(required=True)] = UNSET
    wallet_url: _WalletUrl | UnsetType = UNSET
    public_key: _PublicKey | UnsetType = UNSET


def _only_if_seamless(operator: Operator, user: Any) -> Choices | None:
    return None if hasattr(operator, "wallet") else []


OPERATORS = Resource(
    records=Operator.objects.all(),
    name="operator",
    route="operators",
    page="players/operator",
    passed_as="operator",
    answer=operator_of,
)
_action = partial(Action, on=Operator, permission=MANAGE_OPERATORS, in_person=True)
_action(
    name="",
    title="Add an operator",
    run=records.add,
    takes=NewOperator,
    of_record=False,
    status=201,
    leads=True,
    intro="Its tokens and webhooks reach only its own players. Once there are two operators, the "
    "same holds for the first one's, and every earlier webhook that names no alerts becomes its.",
    submit="Add the operator",
    done="Added {result}.",
)
_action(
    name="",
    title="Change",
    run=records.change,
    takes=OperatorChanges,
    route="operators/<str:code>",
    summary="Change an operator",
    operation_id="operators_change",
    page="edit",
    submit="Save",
    choices=dict.fromkeys(("wallet_url", "public_key"), _only_if_seamless),
    initial=lambda operator, user: asdict(operator_of(operator)),
    done="Saved.",
)
_action(
    name="new-key",
    title="Make a new key",
    run=partial(records.change, new_key=True),
    route="operators/<str:code>/new-key",
    summary="Sign calls to an operator's wallet with a new key",
    open_when=lambda operator, user: hasattr(operator, "wallet"),
    dangerous=True,
    intro="From now on we sign with another key. Until the operator has it, its players cannot "
    "stake, and their wins wait in the outbox.",
    done="Give the operator the public key below.",
)
