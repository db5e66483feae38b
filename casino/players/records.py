"""A player's record, as routes and the export give it."""

from collections.abc import Sequence
from datetime import date, datetime
from uuid import UUID

from msgspec import Struct

from casino.players import exclusions
from casino.players.models import (
    Exclusion,
    ExclusionKind,
    Player,
    PlayerStatus,
    SetBy,
    Verification,
)
from casino.players.wallets import Wallet, wallets_by_player
from ledger import clock


class RunningExclusion(Struct, frozen=True):
    """`ends_at` is null if it never ends."""

    kind: ExclusionKind
    set_by: SetBy
    started_at: datetime
    ends_at: datetime | None

    @classmethod
    def of(cls, found: Exclusion | None) -> "RunningExclusion | None":
        if found is None:
            return None
        return cls(ExclusionKind(found.kind), SetBy(found.set_by), found.started_at, found.ends_at)


class PlayerName(Struct, frozen=True):
    id: UUID
    username: str


class PlayerRecord(PlayerName, frozen=True):
    """A detail is null if it is unknown. A player who was given no `username` has a made-up one."""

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


def records_of(players: Sequence[Player]) -> list[PlayerRecord]:
    """In the same few queries however many there are. The rows need their user selected."""
    wallets = wallets_by_player(players)
    running = exclusions.running(clock.now()).filter(player__in=players)
    longest = {exclusion.player_id: exclusion for exclusion in running.reverse()}
    return [
        PlayerRecord(
            id=player.pk,
            username=str(player),
            display_name=player.shown_name,
            external_id=player.external_id or None,
            email=player.email or None,
            country=player.country or None,
            date_of_birth=player.date_of_birth,
            status=player.status,
            verification=Verification(player.verification),
            registered_at=player.user.date_joined,
            closed_at=player.closed_at,
            wallets=wallets[player.pk],
            exclusion=RunningExclusion.of(longest.get(player.pk)),
        )
        for player in players
    ]
