from django.db.models import QuerySet, Sum
from msgspec import Struct

from games.core.books import AccountKind
from games.core.records import WagerStatus
from games.players.models import Player
from ledger import sql
from ledger.models import Account, Entry


class Wallet(Struct, frozen=True):
    """`balance` can be spent. `in_play` is staked on deals and matches that have not ended."""

    currency: str
    balance: int
    in_play: int


def wallets_of(player: Player) -> list[Wallet]:
    open_wagers = player.wagers.filter(status=WagerStatus.OPEN)
    with sql.consistent_read():
        in_play = dict(open_wagers.values_list("currency").annotate(Sum("amount")))
        return [
            Wallet(account.currency, account.balance, in_play.get(account.currency, 0))
            for account in _accounts(player).order_by("currency")
        ]


def statement_of(player: Player) -> QuerySet[Entry]:
    accounts = list(_accounts(player).values_list("id", flat=True))
    return Entry.objects.filter(account__in=accounts).select_related("account", "transaction")


def _accounts(player: Player) -> QuerySet[Account]:
    return Account.objects.filter(kind=AccountKind.WALLET, owner=str(player.pk))
