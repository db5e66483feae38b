"""All that is held about a player, as one JSON file of any length."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from django.db.models import F, QuerySet

from casino.jobs.kinds import File
from casino.players.cash.wallets import statement_of
from casino.players.holdings import HOLDINGS, Holding
from casino.players.models import Player
from casino.players.privacy.masking import masked
from casino.players.records.answers import records_of
from casino.runtime.chunks import chunked
from casino.staff import log
from casino.staff.models import StaffLog

_RECORDS_PER_CHUNK = 200
# Listed, since other apps log what a player must never learn of.
_DISCLOSED = (
    *("player_registered", "player_changed", "player_excluded", "exclusion_lifted"),
    "limit_changed",
    *("player_suspended", "player_reinstated", "player_closed", "player_reopened"),
    *("player_launched", "player_signed_out", "player_exported", "player_erased"),
    *("signed_in", "signed_out", "sign_in_failed", "locked_out", "unlocked"),
    *("password_changed", "password_reset"),
)


def export(*, player: Player, by: Any) -> File:
    """It is for the player, whoever asks, and so has none of what staff wrote."""
    log.of_player(player.pk, "player_exported", by)
    chunks = _chunks(player, for_staff=False)
    if by.is_confined:
        chunks = (masked(chunk, by.operator) for chunk in chunks)
    return File(f"player-{player.pk}.json", "application/json", chunks)


def export_staff_texts(*, player: Player, by: Any) -> File:
    """Staff's notes and reasons, for when the law gives the player those too."""
    log.of_player(player.pk, "staff_texts_exported", by)
    name = f"staff-texts-{player.pk}.json"
    return File(name, "application/json", _chunks(player, for_staff=True))


def _chunks(player: Player, *, for_staff: bool) -> Iterator[bytes]:
    player = Player.objects.select_related("user").get(pk=player.pk)
    yield b'{"player":' + msgspec.json.encode(player.pk if for_staff else records_of([player])[0])
    for holding in HOLDINGS.values():
        if holding.export and holding.for_staff == for_staff:
            yield b',\n"%s":[' % holding.name.encode()
            yield from _listed(holding.export(player))
            yield b"]"
    yield b"}\n"


def _listed(records: Iterable[Any]) -> Iterator[bytes]:
    unread = records.iterator() if isinstance(records, QuerySet) else records
    separator = b"\n"
    for batch in chunked(unread, _RECORDS_PER_CHUNK):
        yield separator + b",\n".join(map(msgspec.json.encode, batch))
        separator = b",\n"


def _limits(player: Player) -> Iterable[Any]:
    terms = ("kind", "period", "currency", "set_by", "amount", "next_amount", "loosens_at")
    return player.limits.order_by("id").values(*terms)


def _exclusions(player: Player) -> Iterable[Any]:
    standing = player.exclusions.filter(lift=None)
    return standing.order_by("id").values("kind", "set_by", "started_at", "ends_at")


def _statement(player: Player) -> Iterable[Any]:
    entries = statement_of(player).order_by("at", "id")
    return entries.values(
        *("at", "kind", "amount", "balance_after", "transaction"),
        currency=F("account__currency"),
        reference=F("transaction__reference"),
    )


def _disclosed(player: Player) -> QuerySet[StaffLog]:
    rows = StaffLog.objects.filter(subject_id=str(player.pk), action__in=_DISCLOSED)
    return rows.order_by("at", "id")


def _history(player: Player) -> Iterable[Any]:
    for row in _disclosed(player).values("at", "action", "before", "after").iterator():
        row["after"].pop("shared", None)  # the other account may be another operator's
        yield row


def _reasons(player: Player) -> Iterable[Any]:
    return _disclosed(player).exclude(reason="").values("at", "action", "reason")


def _notes(player: Player) -> Iterable[Any]:
    return player.notes.order_by("id").values("at", "text", by=F("author__username"))


OWN_HOLDINGS = (
    Holding("limits", _limits),
    Holding("exclusions", _exclusions),
    Holding("statement", _statement),
    Holding("history", _history),
    Holding("reasons", _reasons, for_staff=True),
    Holding("notes", _notes, for_staff=True),
)
