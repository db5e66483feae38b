from typing import Any

from django.db import transaction

from casino.players.models import Note, Player
from casino.staff import log
from ledger import clock


@transaction.atomic
def add_note(*, player: Player, text: str, by: Any) -> Note:
    log.record(
        actor_id=by.pk,
        action="note_added",
        subject_type="player",
        subject_id=player.pk,
        after={"note": text},
    )
    return Note.objects.create(player=player, author=by, at=clock.now(), text=text)
