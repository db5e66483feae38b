"""An outbox that is late."""

from collections.abc import Iterator
from datetime import datetime

from casino.adminkit.alerts import Notice, alert, since
from casino.adminkit.references import list_url
from casino.operators.wallets.backlog import backlogs
from casino.players.seamless.models import Movement, MovementState
from games.core.story import counted


@alert("Outbox late", "bad", "seamless.view_movement", mail_text=True)
def outbox_late(now: datetime) -> Iterator[Notice]:
    for one in backlogs():
        if one.since and one.is_late(now):
            text = (
                f"{one.operator}'s wallet has yet to accept {counted(one.movements, 'movement')}."
            )
            url = list_url(Movement, operator=one.operator.code, state=MovementState.WAITING.value)
            yield Notice(f"{text} The oldest has waited {since(one.since, now)}.", url)
