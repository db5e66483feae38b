"""What routes say of tables, deals, matches and wagers."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from typing import Any, Literal
from uuid import UUID

import msgspec
from msgspec import UNSET, Struct, UnsetType

from casino.tables import models, visibility
from casino.tables.dealers import with_dealers
from casino.tables.path.history import StoredHistory
from casino.tables.path.orders import Effect, TableNow
from casino.tables.registry import all_games, game_named
from casino.tables.storage import event_store
from games.core import lifecycle
from games.core.actors import Actor
from games.core.cards import Card
from games.core.codec import with_defaults
from games.core.events import Event
from games.core.game import Game, History
from games.core.records import DealStatus, MatchStatus, WagerStatus
from games.core.table import Status

_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)


class Table(Struct, frozen=True):
    """`rules` and `house_edge` are of the next shoe or match; `state` has those in force.

    `hands` is only in a past moment of a deal whose cards the caller may see today.
    Only staff get `operators`, which are those that the table is kept to.
    """

    id: UUID
    name: str
    game: str
    currency: str
    status: Status
    rules: Any
    house_edge: dict[str, float]
    stake: int
    free_seats: int | None
    version: int
    server_time: datetime
    deadline: datetime | None
    deal_id: UUID | None
    match_id: UUID | None
    last_deal_id: UUID | None
    last_match_id: UUID | None
    next_commitment: str
    next_commitments: tuple[str, ...]
    state: Any
    legal_actions: list[str]
    tier_id: UUID | None = None
    hands: dict[str, tuple[Card, ...]] | UnsetType = UNSET
    operators: tuple[str, ...] | UnsetType = UNSET


class LightAnswer(Struct, frozen=True):
    """For `Prefer: return=minimal`. `events` are those that the request caused.

    `balance` is the caller's wallet in the slip's currency, or null if the request left it alone.
    """

    version: int
    server_time: datetime
    deadline: datetime | None
    legal_actions: list[str]
    events: list[Any]
    balance: int | None


class Wager(Struct, frozen=True):
    """`payout` is all that reached the wallet: the stake and the win, less commission."""

    id: UUID
    player: UUID
    table: UUID
    deal_id: UUID | None
    match_id: UUID | None
    spot: str
    amount: int
    currency: str
    status: WagerStatus
    payout: int | None
    commission: int | None
    placed_at: datetime
    closed_at: datetime | None


class Proof(Struct, frozen=True):
    """The secret comes once its cards are retired, and only to those who may see them."""

    commitment: str
    seeds: list[str]
    secret: str | None


class Dealer(Struct, frozen=True):
    id: UUID
    username: str


class Deal(Struct, frozen=True):
    """Only staff get `dealer`. It is null where the server dealt."""

    id: UUID
    table: UUID
    game: str
    currency: str
    match_id: UUID | None
    number: int
    status: DealStatus
    rules: Any
    players: list[UUID]
    started_at: datetime
    ended_at: datetime | None
    result: Any
    cards: Any
    wagers: list[Wager]
    proof: Proof | None
    dealer: Dealer | UnsetType | None = UNSET


class Match(Struct, frozen=True):
    """The game's own summary is merged into these fields. `wagers` are the caller's."""

    id: UUID
    table: UUID
    game: str
    currency: str
    status: MatchStatus
    rules: Any
    started_at: datetime
    ended_at: datetime | None
    wagers: list[Wager]


def table(now: TableNow, viewer: Actor, history: History | None = None) -> Table:
    game, state = now.game, now.state
    history = history or StoredHistory(game, state)
    summary = msgspec.structs.asdict(game.summary(state))
    del summary["turn"]  # a game's view has it
    return Table(
        id=UUID(state.id),
        name=state.name,
        game=game.name,
        currency=state.currency,
        status=state.status,
        rules=state.rules,
        house_edge=_house_edge(game, msgspec.json.encode(state.rules)),
        version=now.head.version,
        server_time=now.now,
        deadline=state.deadline,
        next_commitment=state.commitments[0] if state.commitments else "",
        next_commitments=state.commitments,
        tier_id=UUID(state.tier) if state.tier else None,
        operators=state.operators if viewer.oversees else UNSET,
        state=game.view(state, viewer, history),
        legal_actions=lifecycle.legal_actions(game, state, viewer, history),
        **summary,
    )


def whole(effect: Effect) -> Table:
    return table(effect.table, effect.actor, effect.history)


def light(effect: Effect) -> LightAnswer:
    now, actor = effect.table, effect.actor
    return LightAnswer(
        version=now.head.version,
        server_time=now.now,
        deadline=now.state.deadline,
        legal_actions=lifecycle.legal_actions(now.game, now.state, actor, effect.history),
        events=_caused(effect.events, now.game, actor, now.head.version, now.now),
        balance=effect.balance,
    )


def is_light(answer: bytes) -> bool:
    """A whole table starts with its id."""
    return answer.startswith(b'{"version":')


def abridged(answer: LightAnswer) -> list[Any]:
    """What is kept for a retry. The log has the events, so only their number is."""
    time_left = answer.deadline and (answer.deadline - answer.server_time) // _MICROSECOND
    at = (answer.server_time - _EPOCH) // _MICROSECOND
    return [answer.version, at, time_left, answer.legal_actions, len(answer.events), answer.balance]


def unabridged(kept: bytes, table_id: UUID, actor: Actor) -> bytes:
    """Any other answer is returned as it is."""
    if not kept.startswith(b"["):
        return kept
    version, at, time_left, legal_actions, count, balance = msgspec.json.decode(kept)
    now = _EPOCH + at * _MICROSECOND
    game = game_named(models.Table.objects.values_list("game", flat=True).get(id=table_id))
    events = [
        one.decode(game) for one in event_store.page(table_id, after=version - count, limit=count)
    ]
    deadline = None if time_left is None else now + time_left * _MICROSECOND
    caused = _caused(events, game, actor, version, now)
    return msgspec.json.encode(LightAnswer(version, now, deadline, legal_actions, caused, balance))


def _caused(
    events: Sequence[Event], game: Game, actor: Actor, last_version: int, at: datetime
) -> list[visibility.VisibleEvent]:
    # As a player would see them, so that a dealer's answer does not grow with the crowd.
    viewer = Actor(actor.id, actor.name)
    return [
        visibility.VisibleEvent(
            version, event.type_name(), at, lifecycle.redact(game, event, viewer, False)
        )
        for version, event in enumerate(events, start=last_version - len(events) + 1)
    ]


def wager(row: models.Wager) -> Wager:
    return Wager(
        id=row.id,
        player=row.player_id,
        table=row.table_id,
        deal_id=row.deal_id,
        match_id=row.match_id,
        spot=row.spot,
        amount=row.amount,
        currency=row.currency,
        status=WagerStatus(row.status),
        payout=row.payout,
        commission=row.commission,
        placed_at=row.placed_at,
        closed_at=row.closed_at,
    )


def deals(rows: Sequence[models.Deal], viewer: Actor) -> list[Deal]:
    """Each with the viewer's own wagers. The rows need their table and shuffle selected."""
    wagers = _own_wagers(viewer, deal__in=rows)
    found = [_deal(row, viewer, [w for w in wagers if w.deal_id == row.id]) for row in rows]
    if not viewer.oversees:
        return found
    dealt: Any = with_dealers(models.Deal.objects.filter(id__in=[row.id for row in rows]))
    named = dealt.values_list("id", "dealer_id", "dealer_name")
    dealers = {deal: Dealer(id, name) for deal, id, name in named if id}
    return [msgspec.structs.replace(one, dealer=dealers.get(one.id)) for one in found]


def matches(rows: Sequence[models.Match], viewer: Actor) -> list[dict[str, Any]]:
    wagers = _own_wagers(viewer, match__in=rows)
    return [_match(row, [w for w in wagers if w.match_id == row.id]) for row in rows]


@lru_cache(maxsize=256)
def _house_edge(game: Game, rules: bytes) -> dict[str, float]:
    return dict(game.house_edge(msgspec.json.decode(rules, type=game.rules_type)))


def _own_wagers(viewer: Actor, **where: Any) -> list[Wager]:
    own = models.Wager.objects.filter(player_id=UUID(viewer.player), **where)
    return [wager(row) for row in own.order_by("id")]


def _match(row: models.Match, wagers: list[Wager]) -> dict[str, Any]:
    game = game_named(row.table.game)
    shared = Match(
        id=row.id,
        table=row.table_id,
        game=row.table.game,
        currency=row.table.currency,
        status=MatchStatus(row.status),
        rules=with_defaults(row.rules, game.rules_type),
        started_at=row.started_at,
        ended_at=row.ended_at,
        wagers=wagers,
    )
    return with_defaults(row.summary, game.match_summary_type) | msgspec.structs.asdict(shared)


@cache
def table_types() -> list[type[Struct]]:
    return _per_game(Table, lambda game: [("state", game.view_type)])


@cache
def deal_types() -> list[type[Struct]]:
    return _per_game(
        Deal,
        lambda game: [
            ("result", game.deal_result_type | None),
            ("cards", game.deal_cards_type | None),
        ],
    )


@cache
def match_types() -> list[type[Struct]]:
    return _per_game(Match, _summary_fields)


def _summary_fields(game: Game) -> list[tuple[str, Any]]:
    summary = game.match_summary_type
    return (
        [(field.name, field.type) for field in msgspec.structs.fields(summary)] if summary else []
    )


def _per_game(
    base: type[Struct], own_fields: Callable[[Game], list[tuple[str, Any]]]
) -> list[type[Struct]]:
    """For the schema: the answer with each game's own types in place of Any."""
    return [
        msgspec.defstruct(
            f"{game.name.title()}{base.__name__}",
            [*fields, ("game", Literal[game.name]), ("rules", game.rules_type)],
            bases=(base,),
            namespace={"__doc__": base.__doc__},
        )
        for game in all_games().values()
        if (fields := own_fields(game))
    ]


def _deal(row: models.Deal, viewer: Actor, wagers: list[Wager]) -> Deal:
    revealed = visibility.may_see_cards(viewer, row)
    game, shuffle = game_named(row.table.game), row.shuffle
    secret = shuffle.secret if shuffle and revealed else ""
    return Deal(
        id=row.id,
        table=row.table_id,
        game=row.table.game,
        currency=row.table.currency,
        match_id=row.match_id,
        number=row.number,
        status=DealStatus(row.status),
        rules=with_defaults(row.rules, game.rules_type),
        players=row.players,
        started_at=row.started_at,
        ended_at=row.ended_at,
        result=with_defaults(row.result, game.deal_result_type),
        cards=with_defaults(row.cards, game.deal_cards_type) if revealed else None,
        wagers=wagers,
        proof=Proof(shuffle.id, shuffle.seeds, secret or None) if shuffle else None,
    )
