from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino.players.operators import operator_coded
from casino.users import integrations
from casino.users.models import User
from casino.users.scopes import OF_OPERATORS
from games.core.refusals import Rejection, quoted

USUAL_SCOPES = ("operator_site", "read_feed", "webhooks")


class Command(BaseCommand):
    help = (
        "Print a token for an operator's server: its players, launches, transfers, feed and "
        f"webhooks. STAFF's earlier one for it works {integrations.OVERLAP_HOURS} hours more."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", help="the operator's code")
        parser.add_argument(
            "--by", required=True, metavar="STAFF", help="the manager who answers for it"
        )
        parser.add_argument(
            "--scope",
            action="append",
            default=[],
            choices=[one for one in OF_OPERATORS if one not in USUAL_SCOPES],
            help="more that it may do, to its own players",
        )
        parser.add_argument(
            "--days", type=int, default=integrations.MAX_DAYS, help="until it expires"
        )

    def handle(self, *, code: str, by: str, scope: list[str], days: int, **options: Any) -> str:
        manager = User.objects.named(by).filter(is_staff=True).first()
        if manager is None:
            raise CommandError(f"No member of staff is called {quoted(by)}.")
        try:
            return integrations.issue_to_operator(
                operator=operator_coded(code), scopes={*USUAL_SCOPES, *scope}, days=days, by=manager
            )[1]
        except Rejection as rejection:
            raise CommandError(rejection.detail) from None
