"""Makes the demo's people and tables, through the functions that staff use. Safe to repeat."""

import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from msgspec import Struct

from casino.demo import floor
from casino.players import cashier
from casino.players.models import Operator, Player
from casino.players.registration import register_player
from casino.runtime import rollbacks
from casino.tables import execution
from casino.tables.actors import actor_for
from casino.tables.models import Table
from casino.tables.rummy import tiers
from casino.tables.rummy.models import Tier
from casino.users import passwords, staffing
from casino.users.models import User
from casino.users.tokens import issue_token
from games.core.actors import Actor
from games.core.commands import Open

TOKEN_LIFE = timedelta(days=30)
ADMINISTRATOR = "admin"
# The supervisor is a second manager, for whatever needs two people.
STAFF_ROLES = {
    "manager": "manager",
    "supervisor": "manager",
    "dealer": "dealer",
    "cashier": "cashier",
    "auditor": "auditor",
}
PLAYERS = {"player1": "Player One", "player2": "Player Two"}
# The second operator comes with the past weeks. This player of its own can sign in.
PARTNER, PARTNERS_PLAYER = "lotus", "lotus1"


class Login(Struct, frozen=True):
    username: str
    password: str
    token: str


class Logins(NamedTuple):
    staff: dict[str, Login]
    players: list[Login]


class Cast(Struct, frozen=True):
    """What demo.json holds."""

    url: str
    database_url: str
    staff: dict[str, Login]
    players: list[Login]
    tables: dict[str, str]
    bot_tokens: dict[str, str]
    tiers: dict[str, str] = {}


def new_password() -> str:
    return secrets.token_urlsafe(12)


def staff_logins(printed: dict[str, str]) -> dict[str, Login]:
    administrator = _login(ADMINISTRATOR, printed, _new_administrator)  # who adds the others
    others = {name: _login(name, printed, _new_member) for name in STAFF_ROLES}
    return others | {ADMINISTRATOR: administrator}


def player_logins(printed: dict[str, str]) -> list[Login]:
    found = [_login(name, printed, _new_player) for name in PLAYERS]
    if Operator.objects.filter(code=PARTNER).exists():
        found.append(_login(PARTNERS_PLAYER, printed, _new_partners_player))
    return found


def bot_tokens() -> dict[str, str]:
    return {name: issue_token(_bot(name), life=TOKEN_LIFE) for name in floor.BOTS}


def table_ids() -> dict[str, str]:
    """An unconfirmed site opens no table, so one that it lacks waits for a later start."""
    return {table.name: id for table in floor.TABLES if (id := _table(table))}


def tier_ids() -> dict[str, str]:
    return {name: str(_tier(name).id) for name in floor.TIERS}


def funded_player(username: str, password: str) -> Player:
    return _funded(username=username, password=password, display_name=PLAYERS.get(username))


def closed_table(wanted: floor.DemoTable) -> str:
    table = execution.create_table(
        name=wanted.name,
        game=wanted.game,
        currency=wanted.currency,
        rules=wanted.rules,
        actor=_manager(),
    )
    return table.state.id


def open_table(table_id: str) -> None:
    execution.execute(table_id, Open(), actor=_manager())


@transaction.atomic
def _funded(**details: Any) -> Player:
    clerk = User.objects.get(username="cashier")
    player = register_player(by=clerk, **details)
    cashier.deposit(
        player=player,
        amount=floor.FUNDS[floor.CURRENCY],
        currency=floor.CURRENCY,
        reference=floor.FUNDING,
        by=clerk,
    )
    return player


def _login(name: str, printed: dict[str, str], make: Callable[[str, str], User]) -> Login:
    """Keeps the password that was printed last time, if it still holds."""
    user, password = User.objects.named(name).first(), new_password()
    if user is None:
        user = make(name, password)
    elif name in printed and user.check_password(printed[name]):
        password = printed[name]
    else:
        passwords.reset(user=user, new_password=password, by=None, reason="The demo restarted.")
    return Login(name, password, issue_token(user, life=TOKEN_LIFE))


def _new_administrator(name: str, password: str) -> User:
    return User.objects.create_superuser(username=name, password=password)


def _new_member(name: str, password: str) -> User:
    by = User.objects.get(username=ADMINISTRATOR)
    roles = [STAFF_ROLES[name]]
    return staffing.add(username=name, full_name="", password=password, roles=roles, by=by)


def _new_player(name: str, password: str) -> User:
    return funded_player(name, password).user


def _new_partners_player(name: str, password: str) -> User:
    clerk = User.objects.get(username="cashier")
    details: dict[str, Any] = {
        "external_id": name,
        "display_name": "Lotus One",
        "operator": PARTNER,
    }
    return register_player(username=name, password=password, by=clerk, **details).user


def _bot(name: str) -> User:
    """It plays by token. With an external id it needs no password, which is slow to hash."""
    existing = User.objects.named(name).first()
    return existing or _funded(username=name, external_id=name, display_name=name).user


@transaction.atomic
def _table(wanted: floor.DemoTable) -> str | None:
    if existing := Table.objects.filter(name=wanted.name).order_by("id").first():
        return str(existing.id)
    if rollbacks.is_unconfirmed():
        return None
    open_table(table_id := closed_table(wanted))
    return table_id


def _manager() -> Actor:
    return actor_for(User.objects.get(username="manager"))


def _tier(name: str) -> Tier:
    return Tier.objects.filter(name=name).order_by("id").first() or tiers.create(
        currency=floor.CURRENCY,
        rules=floor.TIERS[name],
        name=name,
        by=User.objects.get(username="manager"),
    )
