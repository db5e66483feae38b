"""A deal's moves, played again before the referee."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.core.events import Event
from games.core.receipt import Shuffled
from games.core.records import MatchStatus
from games.core.table import Status, TableState
from games.rummy import events
from games.rummy.play.evolution import evolve
from games.rummy.referee import false_draws
from games.rummy.referee.deal import deal_faults
from games.rummy.rules import RummyRules
from games.rummy.state import Match, Play, Table

MOVES = (
    events.CardDrawn,
    events.CardDiscarded,
    events.HandDeclared,
    events.TurnMissed,
    events.PlayerDropped,
    events.DeckReshuffled,
)


def first_wrong(
    rules: RummyRules,
    shuffle: Shuffled,
    dealt: events.HandsDealt,
    moves: Sequence[events.DealEvent],
    ended: events.DealEvent,
) -> Event | None:
    """The first of the moves, or else the deal's end, that the shuffle or the rules do not give."""
    play = evolve(Play(Match(dealt.match_id, rules, MatchStatus.PLAYING)), dealt)
    table: Table = TableState("", "", "", rules, play, Status.OPEN)
    false_draw = next(false_draws(dealt, moves, *shuffle), None)
    for move in moves:
        if move is false_draw or any(deal_faults(table, move)):
            return move
        table = replace(table, play=evolve(table.play, move))
    return ended if any(deal_faults(table, ended)) else None
