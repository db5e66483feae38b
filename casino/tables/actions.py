"""Stopping new play everywhere, keeping a table to some operators, and the resource of deals."""

from typing import Annotated, Any
from uuid import UUID

from msgspec import Struct

from casino.adminkit.forms import StaffReason
from casino.adminkit.pages import Parent
from casino.players import operators
from casino.players.models import FloorStop
from casino.players.operators import KEPT_TO
from casino.players.protection import floor_switch
from casino.staff.actions import Action, Resource
from casino.tables import execution
from casino.tables.actors import actor_for
from casino.tables.models import Deal, Table
from games.core.commands import Reserve
from games.core.fields import OperatorCodes

MANAGE = "tables.manage_table"


class FloorSwitching(Struct, frozen=True):
    reason: StaffReason


class FloorSwitched(Struct, frozen=True):
    """`changed` is false if the floor was that way already."""

    is_stopped: bool
    changed: bool


def _switched(changed: bool) -> FloorSwitched:
    return FloorSwitched(is_stopped=bool(floor_switch.current()), changed=changed)


def _before_restarting(_: None) -> str:
    stop = floor_switch.current()
    why = f"{stop}: “{stop.reason}”." if stop else "Play is not stopped."
    return f"{why} Every open table takes wagers and seats again from the moment you confirm."


class _Reservation(Struct, frozen=True):
    operators: Annotated[OperatorCodes, KEPT_TO] = ()


def _reserve(table_id: UUID, *, operators: tuple[str, ...], by: Any) -> None:
    execution.execute(table_id, Reserve(operators=operators), actor=actor_for(by))


Resource(
    records=Table.objects.fixed(),
    name="tables_table",
    route="tables",
    page="tables/table",
    state=lambda table: table.operators,
)
Action(
    on=Table,
    name="operators",
    title="Operators",
    permission=MANAGE,
    run=_reserve,
    takes=_Reservation,
    route=None,  # the command has its own
    open_when=lambda table, user: not table.tier_id and operators.several(),
    intro="Other operators' players no longer see the table in the lobby, and cannot stake at it. "
    "Wagers and seats that are already taken stand.",
    submit="Save",
    choices={"operators": lambda table, user: operators.choices()},
    initial=lambda table, user: {"operators": table.operators},
    done="Saved.",
)
Resource(
    records=Deal.objects.select_related("table"),
    name="deal",
    route="deals",
    page="tables/deal",
    passed_as="deal",
)

# Stopping and restarting have an address each, so a stale page never does the opposite.
Resource(
    records=FloorStop.objects.all(),
    name="floor",
    route="floor",
    page="floor",
    parent=Parent("Home", "index"),
)
Action(
    on=FloorStop,
    name="stop",
    title="Stop new play",
    permission=MANAGE,
    run=floor_switch.stop,
    takes=FloorSwitching,
    of_record=False,
    summary="Stop new wagers and seats on every table",
    answer=_switched,
    dangerous=True,
    intro="Every table refuses new wagers and new seats from the moment you confirm. "
    "Deals and matches under way finish and are paid, and the cashier stays open.",
    done=lambda _, changed: (
        "New play is stopped everywhere." if changed else "Play was stopped already."
    ),
)
Action(
    on=FloorStop,
    name="restart",
    title="Allow new play",
    permission=MANAGE,
    run=floor_switch.restart,
    in_person=True,  # a token that runs tables may stop the floor, and not overrule a stop
    takes=FloorSwitching,
    of_record=False,
    summary="Allow new wagers and seats again",
    answer=_switched,
    state=lambda: [stop.at for stop in FloorStop.objects.all()],
    intro=_before_restarting,
    done=lambda _, changed: "New play is allowed again." if changed else "Play was not stopped.",
)
