"""A stopped floor, and players in debt."""

from collections.abc import Iterator
from datetime import datetime

from casino.adminkit.alerts import Notice, alert, first, since
from casino.adminkit.names import names_of
from casino.adminkit.references import page_url
from casino.players.cash.wallets import unpaid_debts
from casino.players.models import Player
from casino.players.protection import floor_switch
from games.core.money import format_money


@alert("Play stopped", "bad", None)
def floor_stopped(now: datetime) -> Iterator[Notice]:
    if stop := floor_switch.current():
        yield Notice(f"{stop.by} stopped new play {since(stop.at, now)} ago: {stop.reason}")


@alert("Debt", "warn", "players.view_player")
def debt(now: datetime) -> Iterator[Notice]:
    accounts = list(first(unpaid_debts().order_by("-last_entry_at", "id")))
    names = names_of(account.owner for account in accounts)
    for account in accounts:
        owed = format_money(-account.balance, account.currency)
        yield Notice(f"{names[account.owner]} owes {owed}.", page_url(Player, account.owner))
