"""Play money, which players help themselves to."""

from django.conf import settings
from django.db import transaction

from casino.players.cash.wallets import Wallet, wallets_of
from casino.players.cashier import LockedWallet
from casino.players.models import Player
from games.core import books
from games.core.books import TransactionKind
from games.core.currencies import PLAY_MONEY


@transaction.atomic
def refill(*, player: Player) -> Wallet:
    """Brings what the player has, in play or not, up to the site's amount, and clears a debt."""
    locked = LockedWallet(player, books.play_money())
    lacking = settings.CASINO_PLAY_MONEY - locked.balance - _wallet_of(player).in_play
    if amount := max(lacking, 0) + locked.owed:
        locked.move(TransactionKind.REFILL, amount, reference="", by=player)
    else:
        locked.admit(TransactionKind.REFILL, 0)
    return _wallet_of(player)


def _wallet_of(player: Player) -> Wallet:
    return next(one for one in wallets_of(player) if one.currency == PLAY_MONEY)
