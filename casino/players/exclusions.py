"""Time-outs and self-exclusion: they start at once, and can only be made longer."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from casino.players import fingerprints
from casino.players.barring import barring
from casino.players.models import Exclusion, ExclusionKind, Player, SetBy
from casino.staff import log
from games.core.refusals import Malformed, Refused
from ledger import clock

MAX_DAYS = 3650
DAYS = {ExclusionKind.TIME_OUT: (1, 179), ExclusionKind.SELF_EXCLUSION: (180, MAX_DAYS)}


def running(now: datetime) -> QuerySet[Exclusion]:
    """The one that ends last comes first."""
    unfinished = Exclusion.objects.filter(Q(ends_at=None) | Q(ends_at__gt=now))
    return unfinished.order_by(F("ends_at").desc(nulls_first=True), "-id")


def exclusion_of(player: Player, now: datetime) -> Exclusion | None:
    return running(now).filter(player=player).first()


def barred_among(players: Collection[str], now: datetime) -> set[str]:
    """Those who are excluded, suspended or closed."""
    excluded = Exists(running(now).filter(player=OuterRef("pk")))
    frozen = Q(suspended=True) | Q(closed_at__isnull=False)
    barred = Player.objects.filter(frozen | excluded, pk__in=[*map(UUID, players)])
    return set(map(str, barred.values_list("pk", flat=True)))


@transaction.atomic
def exclude(
    *, player: Player, kind: ExclusionKind, days: int | None, reason: str = "", by: Any
) -> Exclusion:
    """A self-exclusion with `days` None never ends."""
    _check_length(kind, days)
    set_by = SetBy.PLAYER if by.pk == player.pk else SetBy.STAFF
    if set_by is SetBy.STAFF:
        reason = log.required_reason(reason)
    with barring(player) as locked:
        fingerprints.keep(locked)
        return _start(player, kind, days, set_by, reason, by)


def _start(
    player: Player, kind: ExclusionKind, days: int | None, set_by: SetBy, reason: str, by: Any
) -> Exclusion:
    now = clock.now()
    ends_at = None if days is None else now + timedelta(days=days)
    earlier = exclusion_of(player, now)
    if earlier and ends_at and (earlier.ends_at is None or ends_at < earlier.ends_at):
        raise Refused(
            "exclusion_cannot_be_shortened",
            f"An exclusion {earlier.term} is running, and cannot be shortened.",
            "days",
        )
    exclusion = Exclusion.objects.create(
        player=player, kind=kind, set_by=set_by, started_at=now, ends_at=ends_at
    )
    log.of_player(
        player.pk,
        "player_excluded",
        by,
        reason=reason,
        before={"exclusion": earlier and str(earlier)},
        after=facts(exclusion),
    )
    return exclusion


def facts(exclusion: Exclusion) -> dict[str, Any]:
    """What the staff log keeps of one, and the audit holds its row to."""
    terms = {name: getattr(exclusion, name) for name in ("kind", "set_by", "ends_at")}
    return {"exclusion": str(exclusion), **terms}


def _check_length(kind: ExclusionKind, days: int | None) -> None:
    least, most = DAYS[kind]
    may_be_endless = kind == ExclusionKind.SELF_EXCLUSION
    if not (may_be_endless if days is None else least <= days <= most):
        ending = ", or has no end." if may_be_endless else "."
        detail = f"A {kind.label.lower()} lasts {least} to {most} days{ending}"
        raise Malformed("invalid_length", detail, "days")
