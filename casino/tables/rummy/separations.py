"""Pairs of players who are kept apart: those that staff name, and those that a report flags."""

from collections.abc import Collection, Iterable
from itertools import product
from typing import Any
from uuid import UUID

from django.db import transaction

from casino.players.locks import lock_to_change
from casino.players.models import Player
from casino.staff import log
from casino.tables.rummy import seats
from casino.tables.rummy.models import Separation
from games.core.refusals import Malformed
from ledger import clock, sql

Pair = frozenset[UUID]

# Asked as each match is made. A row with no second player names a test account.
_AMONG = """
    SELECT first_id, second_id FROM rummy_separation
    WHERE first_id = ANY(%s::uuid[]) AND second_id = ANY($1)
    UNION ALL SELECT user_id, NULL FROM players_player WHERE user_id = ANY($1) AND is_test
"""


def among(players: Collection[UUID]) -> set[Pair]:
    """With each test account and each real player, between whom a match would move money."""
    _, rows = sql.together([sql.BY_INDEX, (_AMONG, [sql.as_array(players)])])
    tests = {first for first, second in rows if second is None}
    mixed = product(tests, set(players) - tests)
    return set(map(Pair, [*filter(all, rows), *mixed]))


def keeps_apart(player: str, rivals: Collection[str]) -> bool:
    return any(UUID(player) in pair for pair in among([UUID(one) for one in (player, *rivals)]))


@transaction.atomic
def keep_apart(*, player: Player, rival: Player, reason: str, by: Any) -> Separation:
    reason = log.required_reason(reason)
    if player == rival:
        raise Malformed("invalid", "Name two different players.", "rival")
    with seats.parted(player.pk, rival.pk):
        first, second = (lock_to_change(Player(pk=id)).pk for id in sorted([player.pk, rival.pk]))
        separation, is_new = Separation.objects.get_or_create(
            first_id=first, second_id=second, by_staff=True, defaults={"since": clock.now()}
        )
        if is_new:
            _record("kept_apart", separation, reason, by)
    return separation


@transaction.atomic
def lift(*, separation: Separation, reason: str, by: Any) -> Separation:
    """Only what staff named. A flag lasts for as long as the report shows it."""
    reason = log.required_reason(reason)
    if Separation.objects.filter(pk=separation.pk, by_staff=True).delete()[0]:
        _record("no_longer_kept_apart", separation, reason, by)
    return separation


def set_flagged(pairs: Iterable[Iterable[UUID]]) -> None:
    """These, and no others, are what the chip-dumping report flags."""
    for new in _store_flagged(pairs):
        # A transaction for each, so that locks keep their order.
        with transaction.atomic(), seats.parted(new.first_id, new.second_id):
            pass


@transaction.atomic
def _store_flagged(pairs: Iterable[Iterable[UUID]]) -> list[Separation]:
    sql.take_turn("flagged pairs")
    wanted, now = {tuple(sorted(pair)) for pair in pairs}, clock.now()
    flagged = Separation.objects.filter(by_staff=False)
    known = {(one.first_id, one.second_id): one.pk for one in flagged}
    flagged.filter(pk__in=[pk for pair, pk in known.items() if pair not in wanted]).delete()
    return Separation.objects.bulk_create(
        Separation(first_id=first, second_id=second, by_staff=False, since=now)
        for first, second in wanted - known.keys()
    )


def _record(action: str, separation: Separation, reason: str, by: Any) -> None:
    log.of_player(
        separation.first_id, action, by, reason=reason, after={"rival": separation.second_id}
    )
