from argparse import ArgumentParser, ArgumentTypeError
from datetime import datetime
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from casino.audit.tree import identity
from casino.audit.tree.announcing import announce_past_restore
from games.core.refusals import Refused
from ledger import clock


def moment(text: str) -> datetime:
    if (at := datetime.fromisoformat(text)).tzinfo is None:
        raise ArgumentTypeError(f"{text} needs its zone, as in 2026-03-01T09:30:00Z.")
    return at


class Command(BaseCommand):
    help = "Announces that the database was put back by other means than `casino restore`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "time", type=moment, help="the moment that it was put back to: 2026-03-01T09:30:00Z"
        )

    def handle(self, *, time: datetime, **options: Any) -> str:
        if time > clock.now():
            raise CommandError("That time has not come yet.")
        try:
            restore = announce_past_restore(backup_at=time)
        except Refused as refusal:
            raise CommandError(refusal.detail) from None
        return f"{restore}\nEach witness must accept {identity.log_keys().keys[-1].key}"
