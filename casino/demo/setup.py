"""Makes the demo's people and tables, through the functions that staff use. Safe to repeat."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import Group
from django.db import transaction
from msgspec import Struct

from casino.demo import floor
from casino.users.models import User
from casino.users.tokens import issue_token
from games.core.commands import Open
from games.players import cashier
from games.players.models import Player
from games.players.registration import register_player
from games.tables import path
from games.tables.actors import actor_for
from games.tables.models import Table

TOKEN_LIFE = timedelta(days=30)
# The supervisor is a second manager, for whatever needs two people. The admin needs no role.
STAFF_ROLES = {
    "manager": "manager",
    "supervisor": "manager",
    "dealer": "dealer",
    "cashier": "cashier",
    "auditor": "auditor",
    "admin": None,
}
PLAYERS = ("player1", "player2")


class Login(Struct, frozen=True):
    username: str
    password: str
    token: str


class Cast(Struct, frozen=True):
    """What demo.json holds."""

    url: str
    database_url: str
    staff: dict[str, Login]
    players: list[Login]
    tables: dict[str, str]
    bot_tokens: dict[str, str]


def new_password() -> str:
    return secrets.token_urlsafe(12)


def staff_logins(passwords: dict[str, str]) -> dict[str, Login]:
    return {name: _login(_staff(name, role), passwords) for name, role in STAFF_ROLES.items()}


def player_logins(passwords: dict[str, str]) -> list[Login]:
    return [_login(_player(name), passwords) for name in PLAYERS]


def bot_tokens() -> dict[str, str]:
    return {name: issue_token(_player(name), life=TOKEN_LIFE) for name in floor.BOTS}


def table_ids() -> dict[str, str]:
    return {table.name: _table(table) for table in floor.TABLES}


@transaction.atomic
def funded_player(username: str, password: str) -> Player:
    clerk = User.objects.get(username="cashier")
    player = register_player(username=username, password=password, by=clerk)
    cashier.deposit(
        player=player,
        amount=floor.PLAY_MONEY,
        currency=floor.CURRENCY,
        reference="Play money",
        by=clerk,
    )
    return player


def _login(user: User, passwords: dict[str, str]) -> Login:
    """Keeps the password that was printed last time, if it still holds."""
    password = passwords.get(user.username)
    if password is None or not user.check_password(password):
        password = new_password()
        user.set_password(password)
        user.save(update_fields=["password"])
    return Login(user.username, password, issue_token(user, life=TOKEN_LIFE))


@transaction.atomic
def _staff(name: str, role: str | None) -> User:
    defaults = {"is_staff": True, "is_superuser": role is None}
    user, new = User.objects.get_or_create(username=name, defaults=defaults)
    if new and role:
        user.groups.add(Group.objects.get(name=role))
    return user


def _player(name: str) -> User:
    return User.objects.filter(username=name).first() or funded_player(name, new_password()).user


@transaction.atomic
def _table(wanted: floor.DemoTable) -> str:
    if existing := Table.objects.filter(name=wanted.name).order_by("id").first():
        return str(existing.id)
    manager = actor_for(User.objects.get(username="manager"))
    table = path.create_table(
        name=wanted.name,
        game=wanted.game,
        currency=floor.CURRENCY,
        rules=wanted.rules,
        actor=manager,
    )
    path.execute(table.state.id, Open(), actor=manager)
    return table.state.id
