"""Stopping and restarting new play everywhere, and the resource for games' actions on a deal."""

from django.urls import reverse
from msgspec import Struct

from casino.adminkit.forms import StaffReason
from casino.players.models import FloorStop
from casino.players.protection import floor_switch
from casino.staff.actions import Action, Resource
from casino.tables.models import Deal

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
    parent=lambda: ("Home", reverse("admin:index")),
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
