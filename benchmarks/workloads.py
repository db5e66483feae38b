"""Our side of each comparison."""

import random
from collections.abc import Callable
from itertools import cycle, islice
from uuid import UUID

from django.test import Client

from benchmarks import history
from benchmarks.client_loop import Workload
from benchmarks.stage import CURRENCY, Stage
from casino.tables.models import Wager
from casino.users.tokens import issue_token
from games.baccarat.rules import STANDARD_SPOTS, Spot
from games.core.books import wallet
from ledger import journal
from ledger.identifiers import new_id
from ledger.models import CauseType
from ledger.postings import AccountName, Posting, transfer

PLAYERS = 100


def transfers(stage: Stage) -> Workload:
    wallets = [wallet(player.player, CURRENCY) for player in stage.players(PLAYERS)]
    cause = journal.Cause(CauseType.PERSON, UUID(stage.staff.player))

    def move(source: AccountName, target: AccountName) -> None:
        posting = Posting(str(new_id()), "transfer", transfer(source, target, 100, "transfer"))
        journal.post([(cause, posting)])

    def prepare(count: int) -> Callable[[], object]:
        pairs = [random.sample(wallets, 2) for _ in range(count)]
        return lambda: [move(source, target) for source, target in pairs]

    return prepare


def wagers(stage: Stage) -> Workload:
    players = stage.players(PLAYERS)

    def prepare(count: int) -> Callable[[], object]:
        deal = stage.betting_deal()
        return lambda: [deal.wager(one, Spot.BANKER) for one in islice(cycle(players), count)]

    return prepare


def settlement(stage: Stage) -> Workload:
    """Each player backs all five spots, and Banker wins, which makes the most entries."""
    players: list = []

    def prepare(count: int) -> Callable[[], object]:
        players.extend(stage.players(count // len(STANDARD_SPOTS) - len(players)))
        deal = stage.betting_deal()
        for player in players:
            deal.wager(player, *STANDARD_SPOTS)
        deal.close()
        return deal.settle

    return prepare


def balance_reads(stage: Stage) -> Workload:
    veteran = Wager.objects.earliest("id").player.user
    return _requests(
        Client(headers={"Authorization": f"Bearer {issue_token(veteran)}"}), "/api/v1/me"
    )


def admin_lists(stage: Stage) -> Workload:
    lists = ("tables/event", "tables/deal", "tables/wager", "ledger/transaction", "ledger/entry")
    return _requests(_signed_in(stage), *(f"/admin/{one}/" for one in lists))


def day_reports(stage: Stage) -> Workload:
    day = history.FIRST_DAY + history.DAY * 3
    period = f"?first_day={day:%F}&last_day={day:%F}&currency={CURRENCY}"
    reports = ("tables", "player-days", "trial-balance")
    return _requests(_signed_in(stage), *(f"/admin/reports/{one}/{period}" for one in reports))


def _signed_in(stage: Stage) -> Client:
    client = Client()
    client.force_login(stage.user)
    return client


def _requests(client: Client, *urls: str) -> Workload:
    def fetch(url: str) -> None:
        if (status := client.get(url, HTTP_HOST="localhost").status_code) != 200:
            raise SystemExit(f"{url} answered {status}.")

    return lambda count: lambda: [fetch(url) for url in islice(cycle(urls), count)]
