import sys
from argparse import ArgumentParser
from pathlib import Path
from shlex import quote
from typing import Any

import msgspec
from django.conf import settings
from django.core.management import BaseCommand
from msgspec.structs import replace

from casino.demo import marker, seeding, setup
from casino.demo.history.weeks import make_history
from casino.runtime.files import whole_file
from casino.runtime.management.commands.serve import add_address_arguments
from casino.runtime.processes.serving import Hooks, serve
from casino.users.models import User
from games.core.refusals import Rejection


def _casino() -> str:
    """`make demo` puts no `casino` on the user's PATH."""
    return quote(str(Path(sys.executable).with_name("casino")))


class Command(BaseCommand):
    help = "Serve, with made-up staff, players, tables and bots."
    wants_history = True
    seed: int | None = None

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)
        parser.add_argument("--no-bots", action="store_true", help="leave the tables to people")
        parser.add_argument(
            "--no-history", action="store_true", help="start a new demo with no past weeks"
        )
        parser.add_argument(
            "--seed",
            type=int,
            metavar="N",
            help="deal the same cards each time, with no past weeks",
        )

    def handle(self, *args: Any, host: str, port: int, no_bots: bool, **options: Any) -> None:
        self.seed = options.get("seed")
        if self.seed is not None:
            seeding.use(self.seed)
        # A past is of no fixed length, and would use up a seed's first shuffles.
        self.wants_history = self.seed is None and not options.get("no_history")
        self.file: Path = settings.CASINO_DATA_DIR / "demo.json"
        hooks = Hooks(
            before_migration=marker.claim_database,
            after_migration=self.populate,
            once_ready=self.announce,
            companions={} if no_bots else {"bots": ["-m", "casino.demo.bots", str(self.file)]},
        )
        serve(host=host, port=port, hooks=hooks)

    def populate(self) -> None:
        if self.seed is not None:
            seeding.mark_database(self.seed)
        passwords = self.earlier_passwords()
        # Its presence tells scripts that the demo is ready.
        self.file.unlink(missing_ok=True)
        logins = self.begin_with_history() or setup.Logins(
            setup.staff_logins(passwords), setup.player_logins(passwords)
        )
        self.cast = setup.Cast(
            url="",
            database_url=settings.CASINO_DATABASE_URL,
            staff=logins.staff,
            players=logins.players,
            tables=setup.table_ids(),
            bot_tokens=setup.bot_tokens(),
            tiers=setup.tier_ids(),
        )

    def begin_with_history(self) -> setup.Logins | None:
        """Only a demo that nobody has used can be given a past."""
        if not self.wants_history or User.objects.exists():
            return None
        try:
            return make_history()
        except Rejection as refusal:  # as when a setting makes every withdrawal suspect
            self.stderr.write(f"The demo opens with no history, which was refused: {refusal}")
            return None

    def earlier_passwords(self) -> dict[str, str]:
        try:
            earlier = msgspec.json.decode(self.file.read_bytes(), type=setup.Cast)
        except (FileNotFoundError, msgspec.DecodeError):
            return {}
        return {one.username: one.password for one in (*earlier.staff.values(), *earlier.players)}

    def announce(self, url: str | None) -> None:
        cast = replace(self.cast, url=url or "")
        with whole_file(self.file, private=True) as file:
            file.write(msgspec.json.format(msgspec.json.encode(cast)))

        lines = [
            "",
            f"Staff sign in at {url}/admin/",
            *(f"  {one.username:<12}{one.password}" for one in cast.staff.values()),
            f"Players sign in at {url}/play",
            *(f"  {one.username:<12}{one.password}" for one in cast.players),
            f"The API is described at {url}/api/docs",
            f"Tokens and these logins are in {self.file}",
            *([] if self.seed is None else [f"Every card follows from the seed {self.seed}"]),
            f"To audit it: CASINO_DATA_DIR={quote(str(self.file.parent))} {_casino()} audit",
            "",
            self.style.SUCCESS(f"Ready at {url} (Ctrl-C stops it)"),
        ]
        self.stdout.write("\n".join(lines))
