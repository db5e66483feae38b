"""A seamless player is shown the balance that their operator keeps, and never the one here."""

import asyncio
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Self
from uuid import UUID

from msgspec.structs import replace

from casino.players.cash.wallets import Wallet, wallets_by_player
from casino.players.models import Player
from casino.players.seamless import hub88, movements
from casino.players.seamless.models import WalletLink, WalletSession
from casino.runtime.http.errands import Errand
from games.core.books import wallet
from ledger import sql

ASK_SECONDS = 2
# What the player of the wallet with that code may stake, or null if it has never been used.
SHOWN = """coalesce(
    (SELECT s.balance FROM seamless_walletsession s WHERE s.wallet = {code}),
    (SELECT a.balance FROM ledger_account a WHERE a.code = {code})
)"""


class Refresh(Errand):
    """If the wallet does not answer, the last balance that it gave stands."""

    def __init__(self, player: Player, sessions: Sequence[WalletSession]) -> None:
        super().__init__()
        kept = WalletLink.objects.get(operator__code=player.operator_id)
        self._link = hub88.Link(kept.operator_id, kept.url, bytes(kept.our_private_key))
        self._user, self._sessions = player.external_id, sessions
        self._writes: list[sql.Write] = []

    @classmethod
    def prepare(cls, errands: Sequence[Self]) -> None:
        for one in errands:
            hub88.signer(one._link)

    async def run(self) -> None:
        # The time of asking: a stake that was granted meanwhile has a later balance.
        at, sessions = datetime.now(UTC), self._sessions
        told = zip(sessions, await asyncio.gather(*map(self._ask, sessions)), strict=True)
        self._writes = movements.noting(
            (wallet(str(one.player_id), one.currency), reply.balance, at) for one, reply in told
        )

    def store(self) -> None:
        sql.write(self._writes)

    async def close(self) -> None:
        await hub88.hang_up()

    async def _ask(self, session: WalletSession) -> hub88.Reply:
        fields = {
            "supplier_user": self._user,
            "token": session.token,
            "game_code": session.game_code,
        }
        return await hub88.call(self._link, "user/balance", fields, session.currency, ASK_SECONDS)


def bring_up_to_date(player: Player, asked: Refresh | None) -> None:
    """Raises the errand that asks the operator, unless it has been run or the wallet is ours."""
    if asked:
        asked.store()
    elif sessions := list(WalletSession.objects.filter(player=player)):
        raise Refresh(player, sessions)


def shown_to(players: Collection[Player]) -> dict[UUID, list[Wallet]]:
    wallets = wallets_by_player(players)
    sessions = WalletSession.objects.filter(player__in=players)
    for player, currency, balance in sessions.values_list("player", "currency", "balance"):
        own = {one.currency: one for one in wallets[player]}
        own[currency] = replace(own.get(currency) or Wallet(currency, 0, 0, 0), balance=balance)
        wallets[player] = [own[code] for code in sorted(own)]
    return wallets
