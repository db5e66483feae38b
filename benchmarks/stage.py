"""Players and tables for a benchmark, made through the product's own functions."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import Group
from django.db import transaction

from casino.players import cashier
from casino.players.models import Player
from casino.tables import execution
from casino.tables.actors import actor_for
from casino.tables.models import Table
from casino.users.models import User
from casino.users.staffing import enter_in_log
from casino.users.tokens import issue_token
from games.baccarat.commands import CloseBetting, EnterCards, OpenBetting, PlaceWagers, Stake
from games.baccarat.rules import Spot
from games.core.actors import SYSTEM, Actor
from games.core.commands import Expire, Open
from ledger.identifiers import new_id

CURRENCY = "INR"
OPENING_BALANCE = 10**9
DEALS_INTO_THE_SHOE = 30


class Stage:
    def __init__(self) -> None:
        self.user = User.objects.create(username=f"staff-{new_id()}", is_staff=True)
        self.user.groups.set(Group.objects.all())
        enter_in_log(self.user)
        self.staff = actor_for(self.user)
        self._dealers_table = ""

    def players(self, count: int) -> list[Actor]:
        return [actor_for(self._player()) for _ in range(count)]

    def table(self, game: str, **rules: Any) -> str:
        made = execution.create_table(
            name="Benchmark", game=game, currency=CURRENCY, rules=rules, actor=self.staff
        )
        return execution.execute(made.state.id, Open(), actor=self.staff).state.id

    def betting_deal(self) -> "Deal":
        return Deal(self.table("baccarat", dealing="dealer", betting_seconds=3600), self.staff)

    def next_deal(self) -> "Deal":
        """At one dealer's table, in one shoe."""
        self._dealers_table = self._dealers_table or self.table(
            "baccarat", dealing="dealer", betting_seconds=3600
        )
        return Deal(self._dealers_table, self.staff)

    def late_in_a_shoe(self, **rules: Any) -> str:
        """An automatic table whose earlier deals were hurried through."""
        table_id = self.table("baccarat", **rules)
        while (
            table := Table.objects.get(id=table_id)
        ).state.play.deal_number < DEALS_INTO_THE_SHOE:
            execution.execute(table.id, Expire(), actor=SYSTEM)
        return table_id

    @transaction.atomic
    def _player(self) -> User:
        user = User.objects.create(username=f"player-{new_id()}")
        player = Player.objects.create(user=user)
        cashier.deposit(
            player=player, amount=OPENING_BALANCE, currency=CURRENCY, reference="", by=self.user
        )
        return user


class Deal:
    def __init__(self, table_id: str, dealer: Actor) -> None:
        self.table_id, self._dealer = table_id, dealer
        table = execution.execute(table_id, OpenBetting(), actor=dealer)
        self.id = str(table.game.summary(table.state).deal_id)
        self._number = table.state.play.deal_number

    def wager(self, player: Actor, *spots: Spot) -> None:
        slip = PlaceWagers(self.id, tuple(Stake(spot, 100) for spot in spots))
        execution.execute(self.table_id, slip, actor=player)

    def close(self) -> None:
        execution.execute(self.table_id, CloseBetting(), actor=self._dealer)

    def settle(self) -> None:
        cards = EnterCards(cards=_banker_wins(self._number), deal_id=self.id)
        execution.execute(self.table_id, cards, actor=self._dealer)

    def finish(self) -> None:
        self.close()
        self.settle()


def tokens_of(people: Sequence[Actor]) -> list[str]:
    return [issue_token(User.objects.get(id=person.player)) for person in people]


def _banker_wins(deal_number: int) -> tuple[str, ...]:
    """With a natural, from cards that last a shoe for 60 deals."""
    suit, ranks = "SHDC"[deal_number % 4], ("293K", "48AQ")[deal_number // 4 % 2]
    return tuple(rank + suit for rank in ranks)
