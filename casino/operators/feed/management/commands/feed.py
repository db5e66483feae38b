import threading
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from casino.evidence.history import sequencer
from casino.evidence.tree import keeping
from casino.operators.feed import senders
from casino.players.seamless import sender
from casino.runtime import rollbacks

BESIDE_THE_SEQUENCER = {
    "webhooks": senders.keep_sending,
    "outbox": sender.keep_sending,
    "checkpoints": keeping.keep_signing,
    "witnesses": keeping.keep_gathering,
    "rollbacks": keeping.keep_watching,
}


class Command(BaseCommand):
    help = (
        "Gives new rows their places, signs checkpoints, asks witnesses, delivers webhooks and "
        "empties the outbox to operators' wallets, until stopped. `serve` runs it."
    )

    def handle(self, **options: Any) -> None:
        rollbacks.watch()
        stopping = threading.Event()

        def run(work: Callable[[threading.Event], None]) -> None:
            try:
                work(stopping)
            finally:
                stopping.set()

        for name, work in BESIDE_THE_SEQUENCER.items():
            threading.Thread(target=run, args=[work], name=name, daemon=True).start()
        sequencer.keep_placing(stopping)
        raise CommandError("The feed has stopped, for the reason above.")
