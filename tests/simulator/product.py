"""Carries a move to the real product, as its API or admin would."""

from functools import partial

from casino.api import idempotency
from casino.operators.transfers import transfer
from casino.players import adjustments, cashier
from casino.players.models import ExclusionKind, Player
from casino.players.protection import exclusions, floor_switch, limits, suspension
from casino.players.registration import change_details
from casino.staff import approvals
from casino.tables import execution
from casino.tables.actors import actor_for
from casino.tables.baccarat.corrections import CORRECTION
from casino.tables.path.orders import Order
from casino.tables.registry import all_games
from games.core.commands import TABLE_COMMANDS
from games.core.parsing import parse
from ledger import sql
from tests.support.people import UserFactory, staff

REASON = "Simulated"


class Product:
    def __init__(self):
        self.users, self.actors = {}, {}
        self.debits = {}  # by the id of each move that is being served again, its wallet asked
        of_games = (command for game in all_games().values() for command in game.commands)
        self.commands = {command.action: command for command in (*TABLE_COMMANDS, *of_games)}

    def hire(self, role, name):
        return self._know(staff(role, name).user)

    def register(self, name):
        return self._know(Player.objects.create(user=UserFactory(username=name)).user)

    def give_one_address(self, players):
        cashier = next(user for user in self.users.values() if user.username == "cashier")
        for player in players:
            change_details(player=self.users[player].player, email="one@example.org", by=cashier)

    def _know(self, user):
        self.users[str(user.pk)], self.actors[str(user.pk)] = user, actor_for(user)
        return str(user.pk)

    def create_table(self, manager, **description):
        return execution.create_table(**description, actor=self.actors[manager]).state.id

    def submit(self, move, key):
        """The answer. A Rejection says that the move was refused."""
        if move.table and move.role == "player" and move.action != "correct-deal":
            order = self.order(move, key)
            execution.carry_out(move.table, [order])
            return order.result()
        change = partial(self._at_table if move.table else self._at_desk, move)
        request = [move.table, move.action, move.body]
        user_id = self.users[move.person].pk
        return sql.atomically(
            lambda: idempotency.once(user_id=user_id, key=key, request=request, change=change)
        )

    def order(self, move, key):
        request = [move.table, move.action, move.body]
        return Order(
            parse(move.body, self.commands[move.action]),
            self.actors[move.person],
            answer=lambda effect: effect.table.head,
            key=idempotency.Key.of(self.users[move.person].pk, key, request),
            debit=self.debits.get(id(move)),
        )

    def _at_table(self, move):
        if move.action == "correct-deal":
            return self._correct(move)
        command = parse(move.body, self.commands[move.action])
        return execution.execute(move.table, command, actor=self.actors[move.person]).head

    def _correct(self, move):
        body = move.body
        asked = approvals.request(
            CORRECTION,
            subject_type="deal",
            subject_id=body["deal_id"],
            summary="Correct a deal",
            facts={},
            payload={"table": move.table, "cards": body["cards"], "correction": body["number"]},
            reason=REASON,
            by=next(user for user in self.users.values() if user.username == "dealer"),
        )
        return approvals.approve(asked.id, by=self.users[move.person]).id

    def _at_desk(self, move):
        by, body = self.users[move.person], move.body
        if move.action in ("stop-floor", "restart-floor"):
            return getattr(floor_switch, move.action.removesuffix("-floor"))(reason=REASON, by=by)
        player = self.users[body["player"]].player
        if move.action in ("suspend", "reinstate"):
            return getattr(suspension, move.action)(player=player, reason=REASON, by=by)
        if move.action == "exclude":
            kind, days = ExclusionKind(body["kind"]), body["days"]
            return exclusions.exclude(player=player, kind=kind, days=days, reason=REASON, by=by).id
        if move.action == "limit":
            which = {name: body[name] for name in ("kind", "period", "currency", "amount")}
            return limits.set_limit(player=player, **which, reason=REASON, by=by).amount
        if move.action == "check-identity":
            return change_details(player=player, verification=body["verification"], by=by).pk
        money = {"player": player, "amount": body["amount"], "currency": body["currency"]}
        if move.action.startswith("transfer-"):
            direction, reference = move.action.removeprefix("transfer-"), body["reference"]
            return transfer(**money, direction=direction, reference=reference, by=by).id
        if move.action == "adjust":
            asked = adjustments.request_adjustment(**money, reason=REASON, by=by)
            return approvals.approve(asked.id, by=self.users[body["approver"]]).id
        return getattr(cashier, move.action)(**money, reference=REASON, by=by)
