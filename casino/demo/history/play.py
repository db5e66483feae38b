"""Sittings at both games, through the lobby and the command path."""

from collections.abc import Sequence
from random import Random

from casino.demo.bots import strategy
from casino.demo.floor import DOLLARS
from casino.demo.history.past import Past
from casino.demo.setup import PARTNER
from casino.players.models import Player
from casino.tables import execution
from casino.tables.actors import actor_for
from casino.tables.models import Table
from casino.tables.path.orders import Order, TableNow
from casino.tables.rummy import matcher, tickets
from casino.tables.rummy.models import Tier
from games.baccarat.commands import PlaceWagers, Stake
from games.baccarat.rules import MAIN_SPOTS, Spot
from games.core.actors import SYSTEM, Actor
from games.core.commands import Close, Expire, Open
from games.rummy.commands import Declare, Discard, Draw, DrawSource
from games.rummy.state import Deal
from ledger import clock

MAIN_STAKES = (25_000, 50_000, 100_000, 200_000)
SIDE_STAKES = (2500, 5000, 10_000)
DOLLAR_STAKES = (1000, 2000, 5000)
TURNS_BEFORE_LEAVING = 4


class Play:
    """`dice` chooses stakes and pauses. The cards come from real shuffles."""

    def __init__(self, past: Past, dice: Random, manager: Actor) -> None:
        self.past, self.dice, self.manager = past, dice, manager

    def baccarat(self, table_id: str, players: Sequence[Player]) -> None:
        """Opens the table, and closes it during its first deal."""
        table = execution.execute(table_id, Open(), actor=self.manager)
        self.past.wait(self.dice.uniform(2, 8))
        orders = [Order(self._slip(table, one), actor_for(one.user)) for one in players]
        execution.carry_out(table_id, orders)
        for order in orders:
            order.result()
        table = execution.execute(table_id, Close(), actor=self.manager)
        while table.state.deadline:
            table = self._let_time_run_out(table)

    def rummy(self, tier: Tier, players: Sequence[Player], *, leaver: Player | None = None) -> str:
        """Plays a match, and returns its first deal's id. A `leaver` is dropped from each deal."""
        taken = [tickets.queue(player=one, tier_id=tier.id) for one in players]
        self.past.wait(1)
        matcher.seat(taken, tier)
        taken[0].refresh_from_db(fields=["table_id"])
        table = TableNow.of(Table.objects.get(id=str(taken[0].table_id)), clock.now())
        seated = {str(one.pk): one for one in players}
        first_deal_id = table.state.play.deal.id
        while table.state.play.match:
            deal = table.state.play.deal
            if not deal or (
                seated[deal.turn] == leaver and deal.turns_taken >= TURNS_BEFORE_LEAVING
            ):
                table = self._let_time_run_out(table)
            else:
                self.past.wait(self.dice.uniform(2, 9))
                actor = actor_for(seated[deal.turn].user)
                table = execution.execute(
                    table.state.id, _move(deal, to_win=not leaver), actor=actor
                )
        return first_deal_id

    def _slip(self, table: TableNow, player: Player) -> PlaceWagers:
        """The second operator's player stakes dollars where they are taken."""
        rules, deal_id = table.state.rules, table.state.play.deal_id
        main = self.dice.choice(sorted(MAIN_SPOTS))
        if player.operator_id == PARTNER and DOLLARS in rules.currencies:
            return PlaceWagers(deal_id, (Stake(main, self.dice.choice(DOLLAR_STAKES)),), DOLLARS)
        stakes = [Stake(main, self.dice.choice(MAIN_STAKES))]
        if rules.side_bets or self.dice.random() < 0.2:
            sides = rules.side_bets or [one for one in rules.spots if one not in MAIN_SPOTS]
            stakes.append(Stake(Spot(self.dice.choice(sides)), self.dice.choice(SIDE_STAKES)))
        return PlaceWagers(deal_id, tuple(stakes))

    def _let_time_run_out(self, table: TableNow) -> TableNow:
        assert table.state.deadline
        self.past.wait_until(table.state.deadline)
        return execution.execute(table.state.id, Expire(), actor=SYSTEM, ahead_of_deadline=True)


def _move(deal: Deal, *, to_win: bool) -> Draw | Discard | Declare:
    if not deal.drawn_card:
        return Draw(DrawSource.CLOSED)  # weighing the open card would slow the demo's start
    card, can_declare = strategy.choose_discard(deal.hand_on_turn.cards, deal.wild_rank)
    return Declare(card) if can_declare and to_win else Discard(card)
