"""A player's record, as routes and the export give it."""

from collections.abc import Sequence
from datetime import date, datetime
from uuid import UUID

from django.db.models import Q
from msgspec import Struct

from casino.api.formats import record_of
from casino.players.cash.wallets import Wallet, wallets_by_player
from casino.players.models import (
    Exclusion,
    ExclusionKind,
    Player,
    PlayerStatus,
    SetBy,
    Verification,
)
from casino.staff.models import StaffLog
from games.core.books import FIRST_OPERATOR
from ledger import clock


class RunningExclusion(Struct, frozen=True):
    """`ends_at` is null if it never ends. One that is `shared` came from a linked account.

    That is never said of an account at another operator.
    """

    kind: ExclusionKind
    set_by: SetBy
    started_at: datetime
    ends_at: datetime | None
    shared: bool = False

    @classmethod
    def of(cls, found: Exclusion | None) -> "RunningExclusion | None":
        if found is None:
            return None
        origin = found.origin
        is_shared = origin is not None and origin.player.operator_id == found.player.operator_id
        return record_of(found, cls, shared=is_shared)


# The schema, and so every generated client, knows a player's record by this name.
class PlayerName(Struct, frozen=True):
    """A detail is null if it is unknown. A player who was given no `username` has a made-up one.

    `age_vouched_by` is whoever registered them with no date of birth.
    """

    id: UUID
    username: str
    display_name: str
    external_id: str | None
    email: str | None
    country: str | None
    date_of_birth: date | None
    status: PlayerStatus
    verification: Verification
    registered_at: datetime
    closed_at: datetime | None
    wallets: list[Wallet]
    exclusion: RunningExclusion | None
    age_vouched_by: UUID | None = None
    operator: str = FIRST_OPERATOR
    is_test: bool = False


def records_of(players: Sequence[Player]) -> list[PlayerName]:
    """In the same few queries however many there are. The rows need their user selected."""
    wallets, vouchers = wallets_by_player(players), vouching_for(players)
    running = Exclusion.objects.running(clock.now()).filter(player__in=players)
    longest = {exclusion.player_id: exclusion for exclusion in running.reverse()}
    return [
        record_of(
            player,
            PlayerName,
            id=player.pk,
            username=str(player),
            display_name=player.shown_name,
            external_id=player.external_id or None,
            email=player.email or None,
            country=player.country or None,
            registered_at=player.user.date_joined,
            wallets=wallets[player.pk],
            exclusion=RunningExclusion.of(longest.get(player.pk)),
            age_vouched_by=vouchers.get(player.pk),
        )
        for player in players
    ]


def vouching_for(players: Sequence[Player]) -> dict[UUID, UUID]:
    """Who left out each missing date of birth, by the staff log. Nobody vouches for themselves."""
    undated = [str(one.pk) for one in players if not (one.date_of_birth or one.erased_at)]
    removed = Q(action="player_changed", after__changed__contains="date_of_birth")
    rows = StaffLog.objects.filter(Q(action="player_registered") | removed, subject_id__in=undated)
    actors = dict(rows.order_by("at", "id").values_list("subject_id", "actor"))
    return {UUID(player): by for player, by in actors.items() if by and str(by) != player}
