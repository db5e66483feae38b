"""What a table may do while the site is unconfirmed: it deals no card, and shows no secret."""

from casino.runtime import rollbacks
from casino.runtime.models import WithheldSecret
from casino.tables.path.orders import Order, TableNow
from games.core import lifecycle
from games.core.actors import SYSTEM
from games.core.commands import ChangeRules, Close, Pause, Recommit, Rename, Reserve, Void
from games.core.events import ShuffleRetired
from games.core.game import Context
from games.core.lifecycle import Transition


def decide(table: TableNow, order: Order, context: Context) -> list[Transition]:
    """As `lifecycle.decide`. A shoe's secret is held back, for when the site is confirmed."""
    command = order.command
    lifecycle.require_power(type(command), order.actor)
    retiring = order.actor == SYSTEM and isinstance(command, Void | Close | Recommit)
    if not (retiring or isinstance(command, Pause | Rename | Reserve | ChangeRules)):
        raise rollbacks.refusal()
    steps = []
    for step in lifecycle.decide(table.game, table.state, command, table.now, context):
        if not (isinstance(step.event, ShuffleRetired) and step.event.secret):
            steps.append(step)
        elif step.event.deal_id:  # the events before it show the deal's hands
            raise rollbacks.refusal()
        else:
            WithheldSecret.objects.create(commitment=step.event.commitment, table_id=table.state.id)
    return steps
