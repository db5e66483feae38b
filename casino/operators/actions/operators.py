"""What managers do with operators."""

from functools import partial
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from casino.adminkit.record_forms import look
from casino.operators import records
from casino.operators.operators_api import operator_of
from casino.players.models import Operator
from casino.players.operators import OperatorCode
from casino.staff.actions import Action, Resource
from casino.users.models import MANAGE_OPERATORS

_Name = Annotated[str, Meta(min_length=1, max_length=records.NAME_LENGTH)]


class NewOperator(Struct, frozen=True):
    code: Annotated[OperatorCode, look(help="What the API and the books call it. It is final.")]
    name: _Name


class OperatorChanges(Struct, frozen=True):
    """What is left out stays as it is."""

    name: Annotated[_Name | UnsetType, look(required=True)] = UNSET


Resource(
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
    "same holds for the first one's.",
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
    initial=lambda operator, user: {
        name: getattr(operator, name) for name in OperatorChanges.__struct_fields__
    },
    done="Saved.",
)
