"""A player's own stream: their wallets, tickets and turns, whatever page they are on."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q
from msgspec import UNSET, Struct, UnsetType

from casino.players.cash.wallets import Wallet
from casino.players.models import Player
from casino.players.seamless import balances
from casino.tables.models import Wager
from casino.tables.registry import game_named
from casino.tables.rummy import answers
from casino.tables.rummy.models import Ticket, TicketStatus
from casino.tables.stream import frames
from games.core import codec
from games.core.records import WagerStatus
from ledger import sql

# Asked of every listener, every second. A mark changes whenever anything in a frame may have.
_CHANGED = """
    SELECT place, mark FROM (
        SELECT place, told, concat(
            (SELECT sum(entry_count) FROM ledger_account WHERE owner = player::text), ' ',
            ARRAY(
                SELECT balance FROM seamless_walletsession WHERE player_id = player ORDER BY wallet
            ),
            ARRAY(
                SELECT (w.id, CASE WHEN w.match_id IS NOT NULL THEN (
                    SELECT version FROM tables_table WHERE id = w.table_id
                ) END)
                FROM tables_wager w WHERE player_id = player AND status = 'open' ORDER BY w.id
            ),
            ARRAY(
                SELECT id FROM rummy_ticket
                WHERE player_id = player AND status = 'waiting' ORDER BY id
            )
        ) AS mark
        FROM unnest(%s::uuid[], %s::text[]) WITH ORDINALITY AS listeners(player, told, place)
        OFFSET 0
    ) marks WHERE mark <> told
"""


class Turn(Struct, frozen=True):
    """A match in which the caller has a seat. `deadline` is the end of the turn, or of the wait."""

    table_id: UUID
    match_id: UUID
    is_yours: bool
    deadline: datetime | None


class OwnFrame(Struct, frozen=True):
    """Each field replaces the one that you have. The first frame has them all.

    `tickets` are those that wait, and any that has stopped waiting since the last frame.
    """

    wallets: list[Wallet] | UnsetType = UNSET
    tickets: list[answers.RummyTicket] | UnsetType = UNSET
    turns: list[Turn] | UnsetType = UNSET


@dataclass(eq=False, slots=True)
class Follower:
    """What one listener has been told."""

    player: str
    mark: str = ""
    frames: int = 0
    told: dict[str, Any] = field(default_factory=dict)

    @property
    def waiting(self) -> list[UUID]:
        return [one.id for one in self.told.get("tickets", ())]


def advance(followers: Sequence[Follower]) -> dict[Follower, bytes]:
    """A frame for each who has news. Nothing is read of the others but their marks."""
    columns = [one.player for one in followers], [one.mark for one in followers]
    with sql.consistent_read():
        _, rows = sql.together([sql.BY_INDEX, (_CHANGED, sql.as_arrays(columns))])
        if not (marks := {followers[place - 1]: mark for place, mark in rows}):
            return {}
        players = {UUID(one.player) for one in marks}
        wallets = balances.shown_to([Player(pk=id) for id in players])
        tickets = _tickets(players, [id for one in marks for id in one.waiting])
        turns = _turns(players)

    news = {}
    for follower, mark in marks.items():
        id, was_waiting = UUID(follower.player), follower.waiting
        own = [one for one in tickets[id] if _waits(one) or one.id in was_waiting]
        now = {"wallets": wallets[id], "tickets": own, "turns": turns[id]}
        if changed := {name: one for name, one in now.items() if follower.told.get(name) != one}:
            follower.frames += 1
            news[follower] = frames.framed(follower.frames, OwnFrame(**changed))
        follower.mark, follower.told = mark, now | {"tickets": list(filter(_waits, own))}
    return news


def _waits(ticket: answers.RummyTicket) -> bool:
    return ticket.status == TicketStatus.WAITING


def _tickets(players: Collection[UUID], ids: Collection[UUID]) -> dict[UUID, list[Any]]:
    found = defaultdict(list)
    waiting = Q(player__in=players, status=TicketStatus.WAITING)
    for row in Ticket.objects.filter(waiting | Q(id__in=ids)).order_by("id"):
        found[row.player_id].append(answers.ticket(row))
    return found


def _turns(players: Collection[UUID]) -> dict[UUID, list[Turn]]:
    found = defaultdict(list)
    seats = Wager.objects.filter(player__in=players, status=WagerStatus.OPEN).exclude(match=None)
    columns = "player", "table", "match", "table__game", "table__snapshot"
    for player, table_id, match_id, name, snapshot in seats.order_by("id").values_list(*columns):
        game = game_named(name)
        state = codec.decode_state(game, snapshot)  # without its hidden cards
        is_yours = game.summary(state).turn == str(player) and state.deadline is not None
        found[player].append(Turn(table_id, match_id, is_yours, state.deadline))
    return found
