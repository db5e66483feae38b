"""Whether a player may put money in play, or in a wallet.

Each check takes the player's lock, so their wagers on different tables take turns.
"""

from datetime import datetime
from typing import NamedTuple

from casino.players import limits
from casino.players.exclusions import exclusion_of
from casino.players.models import LimitKind, Player
from games.core.refusals import Refused
from ledger import sql

# Defined in migrations/0002_guards.py. It is all that a player with no limits costs.
LOCK_STANDING = "SELECT * FROM players_lock_standing(%s, %s, %s)"


class Standing(NamedTuple):
    floor_stopped: bool
    suspended: bool
    excluded: bool
    limited: list[str]


def admit(*, player_id: str, currency: str, stake: int, now: datetime) -> None:
    """Raises Refused if not. Runs under the table's lock, before the wagers are stored."""
    standing = _lock_standing(player_id, currency, now)
    _refuse_barred(standing, player_id, now)
    if standing.floor_stopped:
        raise Refused("floor_stopped", "New play is stopped on every table. Try again later.")
    if kinds := {*standing.limited} - {LimitKind.DEPOSIT}:
        limits.refuse_excess(Player(pk=player_id), kinds, stake, currency, now)


def admit_deposit(*, player: Player, currency: str, amount: int, now: datetime) -> None:
    standing = _lock_standing(str(player.pk), currency, now)
    _refuse_barred(standing, str(player.pk), now)
    if LimitKind.DEPOSIT in standing.limited:
        limits.refuse_excess(player, {LimitKind.DEPOSIT}, amount, currency, now)


def refuse_suspended(suspended: bool) -> None:
    if suspended:
        raise Refused("player_suspended", "This account is suspended until staff reinstate it.")


def _lock_standing(player_id: str, currency: str, now: datetime) -> Standing:
    return Standing(*sql.run(LOCK_STANDING, (player_id, currency, now))[0])


def _refuse_barred(standing: Standing, player_id: str, now: datetime) -> None:
    if standing.excluded:
        exclusion = exclusion_of(Player(pk=player_id), now)
        raise Refused("player_excluded", f"{exclusion}: no deposits and no new play.")
    refuse_suspended(standing.suspended)
