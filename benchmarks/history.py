"""Fills a database with sound play, fast: a deal's commands are decided, then stored together."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from unittest import mock
from uuid import UUID

from django.db import transaction
from django.db.models import Sum

from benchmarks.stage import CURRENCY, OPENING_BALANCE, Stage
from casino.evidence.seals.store import seal_waiting_rows
from casino.players.models import Player
from casino.tables.models import Table
from casino.tables.path.history import StoredHistory
from casino.tables.path.orders import TableNow
from casino.tables.path.storing import Batch
from casino.tables.path.vault import DatabaseVault
from casino.tables.rummy import matcher, tickets, tiers
from casino.tables.rummy.models import Ticket
from casino.users.models import User
from games.baccarat.commands import PlaceWagers, Stake
from games.baccarat.rules import STANDARD_SPOTS
from games.core import books, lifecycle
from games.core.actors import SYSTEM, Actor, Power
from games.core.commands import Command, Expire
from games.core.game import Context
from games.rummy.commands import Discard, Draw, DrawSource, Join
from ledger import clock, journal
from ledger.models import CauseType
from ledger.postings import Posting, transfer

DAY = timedelta(days=1)
FIRST_DAY = datetime(2025, 1, 1, tzinfo=UTC)
EVENTS_A_DAY = 10_000
PLAYERS = 200
WAGERS_A_DEAL = 20
NAMES = ("Asha", "André", "रवि", "Kenji", "Noor", "Lena")
RUMMY_RULES = {"deals": 1, "max_turns": 40}


class RememberingVault(DatabaseVault):
    secret = staticmethod(lru_cache(maxsize=8)(DatabaseVault().secret))


class Sitting:
    """Commands that one transaction stores."""

    def __init__(self, table_id: str) -> None:
        self.start = TableNow.of(Table.objects.get(id=table_id), clock.now())
        self.state = self.start.state
        self.history = StoredHistory(self.start.game, self.state)
        self.steps: list[lifecycle.Transition] = []

    def send(self, actor: Actor, command: Command) -> None:
        context = Context(actor, RememberingVault(), self.history)
        self.steps += lifecycle.decide(
            self.start.game, self.state, command, self.start.now, context
        )
        self.state = self.steps[-1].after


class History:
    """About one event in five is a Baccarat wager, and most of the rest are Rummy moves."""

    def __init__(self, players: int = PLAYERS, first_day: datetime = FIRST_DAY) -> None:
        self.dice = random.Random(1)
        self.now = self.first_day = first_day
        with self._own_clock():
            self.stage = Stage()
            self.players = self._players(players)
            self.baccarat = self.stage.table("baccarat")
            self.rummy = self.stage.table("rummy", **RUMMY_RULES)

    def grow_to(self, events: int) -> None:
        with self._own_clock():
            while (stored := Table.objects.aggregate(all=Sum("version"))["all"]) < events:
                self.now = self.first_day + DAY * stored / EVENTS_A_DAY
                with transaction.atomic():
                    for _ in range(5):
                        self._baccarat_deal()
                        self._rummy_match()
                seal_waiting_rows()

    def _players(self, count: int) -> list[Actor]:
        return self.stage.players(count)

    def _baccarat_deal(self) -> None:
        with _sitting(self.baccarat) as table:
            deal_id = str(table.start.game.summary(table.state).deal_id)
            for player in self.dice.sample(self.players, WAGERS_A_DEAL):
                table.send(
                    player, PlaceWagers(deal_id, (Stake(self.dice.choice(STANDARD_SPOTS), 100),))
                )
        with _sitting(self.baccarat) as table:
            table.send(SYSTEM, Expire())
            table.send(SYSTEM, Expire())

    def _rummy_match(self) -> None:
        seated = {player.id: player for player in self.dice.sample(self.players, 2)}
        with _sitting(self._seat(seated.values())) as table:
            while table.state.play.match:
                if not (deal := table.state.play.deal):
                    table.send(SYSTEM, Expire())
                elif deal.drawn_card:
                    table.send(seated[deal.turn], Discard(deal.drawn_card))
                else:
                    table.send(seated[deal.turn], Draw(DrawSource.CLOSED))

    def _seat(self, players: Iterable[Actor]) -> str:
        with _sitting(self.rummy) as table:
            for player in players:
                table.send(player, Join())
        return self.rummy

    def _own_clock(self) -> mock._patch:
        return mock.patch.object(clock, "now", lambda: self.now)


class LobbyHistory(History):
    """Its matches are the lobby's. Its many players are entered in bulk, and in no staff log."""

    def _players(self, count: int) -> list[Actor]:
        self.tiers = [
            tiers.create(currency=CURRENCY, rules=rules, name=str(fee), by=self.stage.user)
            for fee in (1000, 5000, 25_000)
            if (rules := RUMMY_RULES | {"entry_fee": fee})
        ]
        users = User.objects.bulk_create(User(username=f"player{n}") for n in range(count))
        Player.objects.bulk_create(
            Player(
                user=one, display_name=f"{NAMES[n % len(NAMES)]} {n}", email=f"{one}@example.com"
            )
            for n, one in enumerate(users)
        )
        cause = journal.Cause(CauseType.PERSON, self.stage.user.pk)
        for start in range(0, count, 1000):
            journal.post((cause, _deposit(str(one.pk))) for one in users[start : start + 1000])
        return [Actor(str(one.pk), one.username, frozenset({Power.PLAY})) for one in users]

    def _seat(self, players: Iterable[Actor]) -> str:
        tier = self.dice.choice(self.tiers)
        group = [tickets.queue(player=Player(pk=UUID(one.id)), tier_id=tier.id) for one in players]
        matcher.seat(group, tier)
        return str(Ticket.objects.get(pk=group[0].pk).table_id)


def _deposit(player: str) -> Posting:
    wallet, kind = books.wallet(player, CURRENCY), books.TransactionKind.DEPOSIT
    legs = transfer(books.clearing(CURRENCY), wallet, OPENING_BALANCE, books.EntryKind.DEPOSIT)
    return Posting(f"{kind}:{player}", kind, legs)


@contextmanager
def _sitting(table_id: str) -> Iterator[Sitting]:
    sitting = Sitting(table_id)
    yield sitting
    batch = Batch(sitting.start, {})
    batch.add(SYSTEM, sitting.steps)
    batch.store()
