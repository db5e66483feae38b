"""Whether a player may put money into a wallet, or into play.

Every deposit and transfer in asks `admit_inflow`, and every wager, seat and ticket asks
`admit_stake`. Both run under the player's lock, so one player's requests take turns. Money that
leaves asks `outflows.admit_outflow`.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings

from casino.players import screening
from casino.players.models import Exclusion, Limit, LimitKind, Player, Verification
from casino.players.protection import limits, usage
from casino.players.records import details
from casino.runtime import rollbacks
from games.core.currencies import PLAY_MONEY
from games.core.refusals import Refused
from ledger import clock, sql
from ledger.prepared import Rows

_LOCK = """
    SELECT FROM players_player WHERE user_id = ANY(%s::uuid[]) ORDER BY user_id FOR NO KEY UPDATE
"""
# Apart from the lock: a statement that has waited reads other tables as they were when it began.
# Of a player's accounts, only a debt is ever below zero.
_READ = f"""
    SELECT user_id::text, date_of_birth::text,
        ARRAY(
            SELECT coalesce(ends_at, '9999-01-01') FROM players_exclusion e
            WHERE player_id = user_id
                AND NOT EXISTS (SELECT FROM players_exclusionlift WHERE exclusion_id = e.id)
        ),
        ARRAY(
            SELECT to_json(l) FROM players_limit l WHERE player_id = user_id AND amount IS NOT NULL
        ),
        EXISTS (SELECT FROM players_floorstop), {rollbacks.UNCONFIRMED_SQL},
        suspended, closed_at IS NOT NULL, country, verification,
        EXISTS (
            SELECT FROM ledger_account
            WHERE owner = user_id::text AND balance < 0 AND currency <> '{PLAY_MONEY}' OFFSET 0
        ),
        operator_id, EXISTS (SELECT FROM seamless_walletlink l WHERE l.operator_id = p.operator_id)
    FROM players_player p WHERE user_id = ANY(%s::uuid[])
"""


class PlayerState(NamedTuple):
    """All that admission needs to know of a player, and of the site, in one currency."""

    excluded: bool
    under_age: bool
    limits: Sequence[Limit]
    floor_stopped: bool
    restore_unconfirmed: bool
    suspended: bool
    closed: bool
    country: str
    verification: str
    in_debt: bool
    operator: str
    is_seamless: bool
    used: Mapping[int, int] | None = None

    def pays_by_debit(self, currency: str, stake: int) -> bool:
        """Whether the stake must be asked of their operator's wallet."""
        return self.is_seamless and currency != PLAY_MONEY and stake > 0


def lock(player_ids: Collection[str]) -> None:
    """For a caller who may change their state, and need not read it."""
    sql.run(_LOCK, [sql.as_array(player_ids)])


def locking(player_ids: Collection[str]) -> list[sql.Query]:
    """Run these after any table's lock. The rows of the last are for `states`."""
    ids = [sql.as_array(player_ids)]
    return [(_LOCK, ids), (_READ, ids)]


def states(
    rows: Rows, currency: str, now: datetime, own_currency: Mapping[str, str] = {}
) -> dict[str, PlayerState]:
    """They are all that a player with no limits costs. `own_currency` is by player."""
    found = {}
    for player_id, born, exclusion_ends, own_limits, *flags in rows:
        staked_in = own_currency.get(player_id, currency)
        own = (_limit(now, row) for row in own_limits if row["currency"] == staked_in)
        found[player_id] = PlayerState(
            any(end > now for end in exclusion_ends),
            details.is_under_age(born and date.fromisoformat(born), now),
            [limit for limit in own if limit.amount is not None],
            *flags,
        )
    return found


def with_usage(found: dict[str, PlayerState], now: datetime) -> dict[str, PlayerState]:
    """Reads at once what `admit_stake` would read for each of them who has a limit on play."""
    limited = {player_id: one.limits for player_id, one in found.items() if one.limits}
    used = usage.played(limited, now) if limited else {}
    return found | {player_id: found[player_id]._replace(used=used) for player_id in limited}


def _limit(now: datetime, columns: dict[str, Any]) -> Limit:
    loosens_at = columns["loosens_at"] and datetime.fromisoformat(columns["loosens_at"])
    limit = Limit(**columns | {"loosens_at": loosens_at})
    limit.catch_up(now)
    return limit


def admit_inflow(
    *, player: Player, currency: str, amount: int, now: datetime, is_transfer: bool
) -> None:
    """Raises Refused unless this much may come into the wallet from outside."""
    state = _lock_state(str(player.pk), currency, now)
    if bar := _bar_to_money(state, str(player.pk), now):
        raise bar
    _hold_to_deposit_limits(player, state, amount, now, is_transfer=is_transfer)


def _hold_to_deposit_limits(
    player: Player, state: PlayerState, amount: int, now: datetime, *, is_transfer: bool
) -> None:
    if on_deposits := [limit for limit in state.limits if limit.kind == LimitKind.DEPOSIT]:
        used = usage.deposited(player, on_deposits, now, coming_back=amount if is_transfer else 0)
        limits.refuse_excess(player, on_deposits, amount, now, used)


def admit_stake(
    *,
    player_id: str,
    currency: str,
    stake: int,
    now: datetime,
    state: PlayerState | None = None,
    rivals: Collection[str] = (),
    operators: Collection[str] = (),
    reality_check_due_at: datetime | None = None,
) -> None:
    """Raises Refused unless the player may stake this, against these `rivals` if they are known.

    `state` is for a caller who has taken the player's lock already. `operators` are those that the
    table or tier is kept to. `reality_check_due_at` is that of the sign-in which asks.
    """
    state = state or _lock_state(player_id, currency, now)
    if bar := _bar_to_play(state, player_id, now):
        raise bar
    if operators and state.operator not in operators:
        raise not_offered()
    if state.restore_unconfirmed:
        raise rollbacks.refusal()
    if state.floor_stopped:
        raise Refused("floor_stopped", "New play is stopped on every table. Try again later.")
    if reality_check_due_at and reality_check_due_at <= now:
        raise Refused("reality_check_due", "Answer the reality check before any new play.")
    if rivals and screening.keeps_apart(player_id, rivals):
        # It does not say who, or why: they may be under investigation.
        raise Refused("match_unavailable", "This match cannot be arranged. Play in the lobby.")
    if on_play := [limit for limit in state.limits if limit.kind != LimitKind.DEPOSIT]:
        limits.refuse_excess(Player(pk=player_id), on_play, stake, now, state.used)
    if state.limits and state.pays_by_debit(currency, stake):
        _hold_to_deposit_limits(Player(pk=player_id), state, stake, now, is_transfer=True)


def barred_among(players: Collection[str], now: datetime) -> set[str]:
    """Those who may not play at all, and so must not keep a waiting seat or ticket."""
    return barred_in(_read(players), now)


def barred_in(rows: Rows, now: datetime) -> set[str]:
    """As `barred_among`, from the rows of `locking`."""
    found = states(rows, "", now)
    return {player for player, state in found.items() if _bar_to_play(state, player, now)}


def takes_money(player: Player) -> bool:
    """Whether any deposit could be taken, limits aside."""
    now, id = clock.now(), str(player.pk)
    return not _bar_to_money(states(_read([id]), "", now)[id], id, now)


def refuse_closed(closed: object) -> None:
    if closed:
        raise _closed()


def not_offered() -> Refused:
    return Refused("table_reserved", "This game is not offered to your site's players.")


def suspension() -> Refused:
    return Refused("player_suspended", "This account is suspended until staff reinstate it.")


def identity_bar(verification: str, *, must_be_verified: bool, to: str) -> Refused | None:
    """A failed check stops the player whatever the settings are."""
    if verification == Verification.REJECTED:
        detail = f"The identity check was not passed, so this account cannot {to}."
    elif must_be_verified and verification != Verification.VERIFIED:
        detail = f"A player's identity must be verified to {to}."
    else:
        return None
    return Refused("verification_required", detail, reason=verification)


def _read(player_ids: Collection[str]) -> Rows:
    return sql.run(_READ, [sql.as_array(player_ids)])


def _lock_state(player_id: str, currency: str, now: datetime) -> PlayerState:
    return states(sql.together(locking([player_id]))[-1], currency, now)[player_id]


def _bar_to_money(state: PlayerState, player_id: str, now: datetime) -> Refused | None:
    if state.closed:
        return _closed()
    if state.excluded:
        exclusion = Exclusion.objects.running(now).filter(player=UUID(player_id)).first()
        return Refused("player_excluded", f"{exclusion}: no deposits and no new play.")
    if state.suspended:
        return suspension()
    if state.under_age:
        return details.under_age()
    if bar := details.country_bar(state.country):
        return bar
    return identity_bar(state.verification, must_be_verified=False, to="deposit or play")


def _bar_to_play(state: PlayerState, player_id: str, now: datetime) -> Refused | None:
    if bar := _bar_to_money(state, player_id, now):
        return bar
    if state.in_debt:
        return Refused("debt_outstanding", "A debt must be repaid before any new play.")
    required = settings.CASINO_VERIFIED_TO_PLAY
    return identity_bar(state.verification, must_be_verified=required, to="play")


def _closed() -> Refused:
    return Refused("player_closed", "This account is closed.")
