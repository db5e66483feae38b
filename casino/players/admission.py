"""Whether a player may put money in play, or in a wallet.

Each check takes the player's lock, so their wagers on different tables take turns.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from django.conf import settings

from casino.players import details, limits, usage
from casino.players.exclusions import exclusion_of
from casino.players.models import Limit, LimitKind, Player, Verification
from games.core.refusals import Refused
from ledger import sql
from ledger.prepared import Rows

_LOCK = """
    SELECT FROM players_player WHERE user_id = ANY(%s::uuid[]) ORDER BY user_id FOR NO KEY UPDATE
"""
# Apart from the lock: a statement that has waited reads other tables as they were when it began.
_READ = """
    SELECT user_id::text, EXISTS (SELECT FROM players_floorstop), suspended,
        ARRAY(
            SELECT coalesce(ends_at, '9999-01-01') FROM players_exclusion WHERE player_id = user_id
        ),
        ARRAY(
            SELECT to_json(l) FROM players_limit l WHERE player_id = user_id AND amount IS NOT NULL
        ),
        closed_at IS NOT NULL, verification = 'verified', date_of_birth::text
    FROM players_player WHERE user_id = ANY(%s::uuid[])
"""


class Standing(NamedTuple):
    floor_stopped: bool
    suspended: bool
    excluded: bool
    limited: list[str]
    closed: bool = False
    verified: bool = True
    under_age: bool = False
    limits: Sequence[Limit] | None = None
    used: Mapping[int, int] | None = None


def locking(player_ids: Collection[str]) -> list[sql.Query]:
    """Run these after any table's lock. The rows of the last are for `standings`."""
    ids = [sql.as_array(player_ids)]
    return [(_LOCK, ids), (_READ, ids)]


def standings(rows: Rows, currency: str, now: datetime) -> dict[str, Standing]:
    """They are all that a player with no limits costs."""
    found = {}
    for player_id, floor_stopped, suspended, exclusion_ends, own_limits, *record in rows:
        closed, verified, born = record
        own = [_limit(now, row) for row in own_limits if row["currency"] == currency]
        limited = [limit.kind for limit in own if limit.amount is not None]
        excluded = any(end > now for end in exclusion_ends)
        young = details.is_under_age(born and date.fromisoformat(born), now)
        found[player_id] = Standing(
            floor_stopped, suspended, excluded, limited, closed, verified, young, own
        )
    return found


def with_usage(found: dict[str, Standing], now: datetime) -> dict[str, Standing]:
    """Reads at once what `admit` would read for each of them who has a limit on play."""
    limited = {player_id: one.limits for player_id, one in found.items() if one.limits}
    used = usage.played(limited, now) if limited else {}
    return found | {player_id: found[player_id]._replace(used=used) for player_id in limited}


def _limit(now: datetime, columns: dict[str, Any]) -> Limit:
    loosens_at = columns["loosens_at"] and datetime.fromisoformat(columns["loosens_at"])
    limit = Limit(**columns | {"loosens_at": loosens_at})
    limit.catch_up(now)
    return limit


def admit(
    *, player_id: str, currency: str, stake: int, now: datetime, standing: Standing | None = None
) -> None:
    """Raises Refused if not. Runs under the table's lock, before the wagers are stored.

    `standing` is for a caller who has taken the player's lock already.
    """
    standing = standing or _lock_standing(player_id, currency, now)
    _refuse_barred(standing, player_id, now)
    if settings.CASINO_VERIFIED_TO_PLAY and not standing.verified:
        raise _unverified("play")
    if standing.floor_stopped:
        raise Refused("floor_stopped", "New play is stopped on every table. Try again later.")
    if kinds := {*standing.limited} - {LimitKind.DEPOSIT}:
        player = Player(pk=player_id)
        limits.refuse_excess(player, kinds, stake, currency, now, standing.limits, standing.used)


def admit_deposit(*, player: Player, currency: str, amount: int, now: datetime) -> None:
    standing = _lock_standing(str(player.pk), currency, now)
    _refuse_barred(standing, str(player.pk), now)
    if LimitKind.DEPOSIT in standing.limited:
        limits.refuse_excess(player, {LimitKind.DEPOSIT}, amount, currency, now)


def admit_transfer(*, player: Player, now: datetime) -> None:
    """For money that comes in, but is no deposit."""
    _refuse_barred(_lock_standing(str(player.pk), "", now), str(player.pk), now)


def admit_withdrawal(player: Player) -> None:
    """Pass the locked player. Somebody excluded, under age or closed may still have their money."""
    refuse_suspended(player.suspended)
    if settings.CASINO_VERIFIED_TO_WITHDRAW and player.verification != Verification.VERIFIED:
        raise _unverified("withdraw")


def refuse_closed(closed: object) -> None:
    if closed:
        raise Refused("player_closed", "This account is closed.")


def refuse_suspended(suspended: bool) -> None:
    if suspended:
        raise Refused("player_suspended", "This account is suspended until staff reinstate it.")


def _unverified(to: str) -> Refused:
    return Refused("verification_required", f"A player's identity must be verified to {to}.")


def _lock_standing(player_id: str, currency: str, now: datetime) -> Standing:
    return standings(sql.together(locking([player_id]))[-1], currency, now)[player_id]


def _refuse_barred(standing: Standing, player_id: str, now: datetime) -> None:
    refuse_closed(standing.closed)
    if standing.excluded:
        exclusion = exclusion_of(Player(pk=player_id), now)
        raise Refused("player_excluded", f"{exclusion}: no deposits and no new play.")
    refuse_suspended(standing.suspended)
    if standing.under_age:
        raise details.under_age()
