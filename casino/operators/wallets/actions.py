"""What staff do with a movement that waits in the outbox."""

from typing import Annotated

from msgspec import Struct

from casino.adminkit.forms import StaffReason
from casino.adminkit.record_forms import look
from casino.operators.wallets import interventions
from casino.operators.wallets.api import movement_of
from casino.operators.wallets.interventions import MAY_HANDLE
from casino.players.seamless.models import Movement, MovementState
from casino.staff.actions import Action, Resource
from casino.staff.api import ASKS_A_SECOND_PERSON


class SettlingOutside(Struct, frozen=True):
    reason: Annotated[
        StaffReason, look(help="Say what was agreed with the operator, with its reference.")
    ]


Resource(
    records=Movement.objects.select_related("operator", "player"),
    name="movement",
    route="movements",
    page="seamless/movement",
    passed_as="movement",
    answer=movement_of,
    open_when=lambda movement: movement.state == MovementState.WAITING,
    state=lambda movement: movement.state,  # not its attempts, which go on while a form is open
)
Action(
    on=Movement,
    name="send",
    title="Send now",
    summary="Send a movement that waits in the outbox now, and not at its next try",
    permission=MAY_HANDLE,
    run=interventions.send_now,
    leads=True,
    one_click=True,
    done="It is being sent. Reload this page for the wallet's answer.",
)
Action(
    on=Movement,
    name="settle",
    title="Settle outside",
    summary="Ask a second person to record that a movement was settled outside its wallet",
    permission=MAY_HANDLE,
    run=interventions.ask_to_settle,
    takes=SettlingOutside,
    open_when=lambda movement, user: movement.attempts,
    intro=lambda movement: f"{interventions.consequence(movement)} A second person must approve.",
    **ASKS_A_SECOND_PERSON,
)
