"""Deposit, wager and loss limits. Tightening is immediate, and loosening waits."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from django.db import transaction
from msgspec import Struct

from casino.players.locks import lock_to_change
from casino.players.models import Limit, LimitKind, LimitPeriod, Player, SetBy
from casino.players.protection.usage import WINDOWS, usage
from casino.staff import log
from games.core.fields import check_amount
from games.core.money import format_money, parse_currency
from games.core.refusals import Refused, Sum
from ledger import clock

LOOSENING_DELAY = timedelta(hours=24)


class Loosening(Struct, frozen=True):
    """What the limit becomes, and when. A null `amount` removes it."""

    amount: int | None
    at: datetime


class LimitInForce(Struct, frozen=True):
    """Where the player and staff both set one, the stricter binds.

    For a loss limit, `used` is negative while the player is ahead.
    """

    kind: LimitKind
    period: LimitPeriod
    currency: str
    set_by: SetBy
    amount: int
    used: int
    remaining: int
    pending: Loosening | None


def limits_of(player: Player, now: datetime, **only: Any) -> list[LimitInForce]:
    return _in_force_of(player, player.limits.filter(**only).order_by("currency"), now)


def _in_force_of(
    player: Player, rows: Iterable[Limit], now: datetime, known: Mapping[int, int] | None = None
) -> list[LimitInForce]:
    found = []
    for _, of_currency in groupby(rows, key=lambda limit: limit.currency):
        amounts = {}
        for limit in of_currency:
            limit.catch_up(now)
            if limit.amount is not None:
                amounts[limit] = limit.amount
        used = usage(player, amounts, now) if known is None else known
        found += [_in_force(limit, amount, used[limit.pk]) for limit, amount in amounts.items()]
    return sorted(found, key=lambda one: (one.currency, one.kind, WINDOWS[one.period], one.amount))


def refuse_excess(
    player: Player,
    limits: Iterable[Limit],
    amount: int,
    now: datetime,
    used: Mapping[int, int] | None = None,
) -> None:
    """Call this under the player's lock. `used` is the usage of the limits, if it is read."""
    tightest = min(
        _in_force_of(player, limits, now, used), key=lambda limit: limit.remaining, default=None
    )
    if tightest and amount > tightest.remaining:
        currency = tightest.currency
        raise Refused(
            f"{tightest.kind}_limit_reached",
            f"The {tightest.kind} limit of {format_money(tightest.amount, currency)} "
            f"a {tightest.period} leaves {format_money(tightest.remaining, currency)}, "
            f"and this needs {format_money(amount, currency)}.",
            limit=Sum(tightest.amount, currency),
            period=tightest.period,
            remaining=Sum(tightest.remaining, currency),
            needed=Sum(amount, currency),
        )


@transaction.atomic
def set_limit(
    *,
    player: Player,
    kind: LimitKind,
    period: LimitPeriod,
    currency: str,
    amount: int | None,
    reason: str = "",
    by: Any,
) -> Limit:
    """An `amount` of None removes the limit, which is a loosening like any other."""
    if amount is not None:
        check_amount(amount, least=0)
    set_by = SetBy.PLAYER if by.pk == player.pk else SetBy.STAFF
    if set_by is SetBy.STAFF:
        reason = log.required_reason(reason)
    which = {"kind": kind, "period": period, "currency": parse_currency(currency), "set_by": set_by}
    lock_to_change(player)
    return put(player, which, amount, reason, by)


def put(player: Player, which: dict[str, Any], amount: int | None, reason: str, by: Any) -> Limit:
    """Changes and logs one limit of a locked player. `which` says whose it is, whoever `by` is."""
    now = clock.now()
    limit = player.limits.filter(**which).first() or Limit(player=player, **which)
    limit.catch_up(now)
    before = facts(limit)
    _change(limit, amount, now)
    if facts(limit) != before:
        limit.save()
        log.of_player(
            player.pk, "limit_changed", by, reason=reason, before=before, after=facts(limit)
        )
    return limit


def _change(limit: Limit, amount: int | None, now: datetime) -> None:
    loosens = limit.amount is not None and (amount is None or amount > limit.amount)
    if not loosens:
        limit.amount, limit.next_amount, limit.loosens_at = amount, None, None
    elif not (limit.loosens_at and limit.next_amount == amount):
        limit.next_amount, limit.loosens_at = amount, now + LOOSENING_DELAY


def facts(limit: Limit) -> dict[str, Any]:
    logged: dict[str, Any] = {
        "limit": str(limit),
        "set_by": limit.set_by,
        "amount": limit.amount,
        "currency": limit.currency,
    }
    if limit.loosens_at:
        becomes = "no limit" if limit.next_amount is None else limit.next_amount
        logged |= {"next_amount": becomes, "loosens_at": limit.loosens_at}
    return logged


def _in_force(limit: Limit, amount: int, used: int) -> LimitInForce:
    return LimitInForce(
        kind=LimitKind(limit.kind),
        period=LimitPeriod(limit.period),
        currency=limit.currency,
        set_by=SetBy(limit.set_by),
        amount=amount,
        used=used,
        remaining=max(0, amount - used),
        pending=Loosening(limit.next_amount, limit.loosens_at) if limit.loosens_at else None,
    )
