from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet, Sum
from msgspec import Struct

from casino.players.models import Player
from games.core.books import AccountKind, receivable
from games.core.currencies import PLAY_MONEY
from games.core.records import WagerStatus
from ledger import sql
from ledger.models import Account, Entry


class Wallet(Struct, frozen=True):
    """`balance` can be spent. `in_play` is staked on unfinished play, or held by tickets.

    `held` is on its way out, in withdrawals that are not yet paid. `owed` is what a corrected deal
    or a chargeback could not take back. It blocks withdrawals until it is repaid.
    """

    currency: str
    balance: int
    in_play: int
    owed: int
    held: int = 0


def wallets_of(player: Player) -> list[Wallet]:
    return wallets_by_player([player])[player.pk]


def money_wallets_of(player: Player) -> list[Wallet]:
    """Those that a cashier has to do with."""
    return [wallet for wallet in wallets_of(player) if wallet.currency != PLAY_MONEY]


def wallets_by_player(players: Collection[Player]) -> dict[UUID, list[Wallet]]:
    ids = [player.pk for player in players]
    playing = Player.objects.filter(pk__in=ids, wagers__status=WagerStatus.OPEN)
    stakes = playing.values_list("pk", "wagers__currency").annotate(Sum("wagers__amount"))
    accounts = Account.objects.filter(owner__in=[str(id) for id in ids]).order_by("currency")
    with sql.consistent_read():
        in_play = {(str(id), currency): amount for id, currency, amount in stakes}
        balances = {(one.kind, one.owner, one.currency): one.balance for one in accounts}
    wallets: dict[str, list[Wallet]] = {str(id): [] for id in ids}
    for (kind, owner, currency), balance in balances.items():
        if kind == AccountKind.WALLET:
            owed = -min(balances.get((AccountKind.RECEIVABLE, owner, currency), 0), 0)
            staked = in_play.get((owner, currency), 0)
            staked += balances.get((AccountKind.TICKETS, owner, currency), 0)
            held = balances.get((AccountKind.HELD, owner, currency), 0)
            wallets[owner].append(Wallet(currency, balance, staked, owed, held))
    return {id: wallets[str(id)] for id in ids}


def debts_of(player: Player) -> dict[str, int]:
    """By currency. A debt changes only together with its wallet, so that lock covers both."""
    unpaid = unpaid_debts().filter(owner=str(player.pk))
    return {account.currency: -account.balance for account in unpaid}


def unpaid_debts() -> QuerySet[Account]:
    """Those of money. One of play money stops nothing, and the next win or refill clears it."""
    return money_accounts().filter(kind=AccountKind.RECEIVABLE, balance__lt=0)


def money_accounts() -> QuerySet[Account]:
    return Account.objects.exclude(currency=PLAY_MONEY)


def debts_in(currency: str, players: Collection[str]) -> dict[str, int]:
    """By player."""
    codes = [receivable(player, currency).code for player in players]
    unpaid = Account.objects.filter(code__in=codes, balance__lt=0)
    return {account.owner: -account.balance for account in unpaid}


def statement_of(player: Player) -> QuerySet[Entry]:
    wallets = Account.objects.filter(kind=AccountKind.WALLET, owner=str(player.pk))
    accounts = list(wallets.values_list("id", flat=True))
    return Entry.objects.filter(account__in=accounts).select_related("account", "transaction")
