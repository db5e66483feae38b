"""Players and tables for a benchmark, made through the product's own functions."""

from typing import Any

from django.contrib.auth.models import Group
from django.db import transaction

from casino.players import cashier
from casino.players.models import Player
from casino.tables import execution
from casino.tables.actors import actor_for
from casino.users.models import User
from games.baccarat.commands import CloseBetting, EnterCards, OpenBetting, PlaceWagers, Stake
from games.baccarat.rules import Spot
from games.core.actors import Actor
from games.core.commands import Open
from ledger.identifiers import new_id

CURRENCY = "INR"
BANKER_WINS = ("2S", "9H", "3D", "KC")


class Stage:
    def __init__(self) -> None:
        self.user = User.objects.create(username=f"staff-{new_id()}", is_staff=True)
        self.user.groups.set(Group.objects.all())
        self.staff = actor_for(self.user)

    def players(self, count: int) -> list[Actor]:
        return [actor_for(self._player()) for _ in range(count)]

    def table(self, game: str, **rules: Any) -> str:
        made = execution.create_table(
            name="Benchmark", game=game, currency=CURRENCY, rules=rules, actor=self.staff
        )
        return execution.execute(made.state.id, Open(), actor=self.staff).state.id

    def betting_deal(self) -> "Deal":
        return Deal(self.table("baccarat", dealing="dealer", betting_seconds=3600), self.staff)

    @transaction.atomic
    def _player(self) -> User:
        user = User.objects.create(username=f"player-{new_id()}")
        player = Player.objects.create(user=user)
        cashier.deposit(player=player, amount=10**9, currency=CURRENCY, reference="", by=self.user)
        return user


class Deal:
    def __init__(self, table_id: str, dealer: Actor) -> None:
        self.table_id, self._dealer = table_id, dealer
        table = execution.execute(table_id, OpenBetting(), actor=dealer)
        self.id = str(table.game.summary(table.state).deal_id)

    def wager(self, player: Actor, *spots: Spot) -> None:
        slip = PlaceWagers(self.id, tuple(Stake(spot, 100) for spot in spots))
        execution.execute(self.table_id, slip, actor=player)

    def close(self) -> None:
        execution.execute(self.table_id, CloseBetting(), actor=self._dealer)

    def settle(self) -> None:
        cards = EnterCards(cards=BANKER_WINS, deal_id=self.id)
        execution.execute(self.table_id, cards, actor=self._dealer)
