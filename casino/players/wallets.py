from collections.abc import Collection

from django.db.models import QuerySet, Sum
from msgspec import Struct

from casino.players.models import Player
from games.core.books import AccountKind, receivable
from games.core.records import WagerStatus
from ledger import sql
from ledger.models import Account, Entry


class Wallet(Struct, frozen=True):
    """`balance` can be spent. `in_play` is staked on deals and matches that have not ended.

    `owed` is what a corrected deal could not take back. It blocks withdrawals until it is repaid.
    """

    currency: str
    balance: int
    in_play: int
    owed: int


def wallets_of(player: Player) -> list[Wallet]:
    open_wagers = player.wagers.filter(status=WagerStatus.OPEN)
    with sql.consistent_read():
        in_play = dict(open_wagers.values_list("currency").annotate(Sum("amount")))
        balances = _accounts(player).order_by("currency").values_list("currency", "balance")
        debts = debts_of(player)
        return [
            Wallet(currency, balance, in_play.get(currency, 0), debts.get(currency, 0))
            for currency, balance in balances
        ]


def debts_of(player: Player) -> dict[str, int]:
    """By currency. A debt changes only together with its wallet, so that lock covers both."""
    unpaid = _accounts(player, AccountKind.RECEIVABLE).filter(balance__lt=0)
    return {account.currency: -account.balance for account in unpaid}


def debts_in(currency: str, players: Collection[str]) -> dict[str, int]:
    """By player."""
    codes = [receivable(player, currency).code for player in players]
    unpaid = Account.objects.filter(code__in=codes, balance__lt=0)
    return {account.owner: -account.balance for account in unpaid}


def statement_of(player: Player) -> QuerySet[Entry]:
    accounts = list(_accounts(player).values_list("id", flat=True))
    return Entry.objects.filter(account__in=accounts).select_related("account", "transaction")


def _accounts(player: Player, kind: AccountKind = AccountKind.WALLET) -> QuerySet[Account]:
    return Account.objects.filter(kind=kind, owner=str(player.pk))
