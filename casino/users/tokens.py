"""API tokens. They expire by the database's clock, and reading one writes nothing."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.base import ModelState
from django.db.models.functions import Coalesce, Now
from msgspec import Struct

from casino.players.models import Player
from casino.runtime.rollbacks import UNCONFIRMED_SQL
from casino.users.models import Token, User
from casino.users.scopes import OF_OPERATORS, permissions_in
from games.core.books import FIRST_OPERATOR
from ledger import sql

M = TypeVar("M", bound=models.Model)

# The prefix lets a secret scanner recognise a token that has leaked.
PREFIX = "casino_"
MAX_SIGN_INS = 10
# For this long, a client is told that its token has expired, and not that it is unknown.
EXPIRED_KEPT_FOR = timedelta(days=7)

# It may have been revoked in a stretch that the site has lost.
_WAITS = f"t.scopes IS NOT NULL AND {UNCONFIRMED_SQL}"
# While there is one operator, nothing is another's.
_CONFINED = """
    t.operator_id IS NOT NULL AND EXISTS (SELECT FROM players_operator WHERE code <> t.operator_id)
"""
FIND = f"""
    SELECT t.digest, u.id, u.username, u.is_staff, u.is_superuser, p.user_id IS NOT NULL,
           t.scopes IS NOT NULL,
           ARRAY(SELECT jsonb_array_elements_text(t.scopes)),
           t.expires_at <= statement_timestamp(), t.name, {_WAITS},
           t.operator_id, {_CONFINED}, p.operator_id, t.reality_check_due_at
    FROM users_token t
    JOIN users_user u ON u.id = t.user_id
    LEFT JOIN players_player p ON p.user_id = u.id
    WHERE t.digest = ANY(%s::text[]) AND t.revoked_at IS NULL AND u.is_active
"""
_ENDED = f"""
    SELECT unnest(%s::text[]) EXCEPT
    SELECT digest FROM users_token t JOIN users_user u ON u.id = t.user_id
    WHERE digest = ANY($1) AND revoked_at IS NULL AND u.is_active
        AND expires_at > statement_timestamp() AND NOT ({_WAITS}) AND NOT ({_CONFINED})
"""


class Bearer(Struct, frozen=True):
    """Whoever presented a token. This is `request.auth`."""

    digest: str
    user: User
    expired: bool
    system: str = ""  # an integration token's name
    waits: bool = False  # an integration token, while the site is unconfirmed
    counted: bool = False  # the request has been counted against its rate limit
    reality_check_due_at: datetime | None = None

    @property
    def is_integration(self) -> bool:
        return self.user.scope is not None


def digest_of(secret: str) -> str:
    """A fast hash will do: the secret is 256 random bits, not a password."""
    return hashlib.sha256(secret.encode()).hexdigest()


def mint(user: User, life: timedelta, **fields: Any) -> tuple[Token, str]:
    """The row, and the secret, which cannot be had again."""
    secret = PREFIX + secrets.token_hex(32)
    token = Token.objects.create(
        user=user, digest=digest_of(secret), expires_at=Now() + life, **fields
    )
    token.refresh_from_db(fields=["expires_at"])
    return token, secret


def start_session(user: User, life: timedelta | None = None) -> tuple[Token, str]:
    """One sign-in too many ends the one that is nearest to its expiry."""
    sign_ins = Token.objects.of_sign_ins().filter(user=user)
    is_live = models.Q(expires_at__gt=Now())
    best_first = sign_ins.alias(is_live=is_live, end=Coalesce("latest_expiry", "expires_at"))
    sign_ins.filter(pk__in=best_first.order_by("-is_live", "-end")[MAX_SIGN_INS - 1 :]).delete()
    return mint(user, life or timedelta(hours=settings.CASINO_TOKEN_HOURS))


def issue_token(user: User, life: timedelta | None = None) -> str:
    return start_session(user, life)[1]


def end_session(digest: str) -> None:
    Token.objects.of_sign_ins().filter(digest=digest).delete()


def end_sessions(user: User, *, but: str = "") -> int:
    """Signs the user out everywhere, but for the token with that digest. Counts tokens ended."""
    User.objects.filter(pk=user.pk).update(session_epoch=models.F("session_epoch") + 1)
    user.refresh_from_db(fields=["session_epoch"])
    return Token.objects.of_sign_ins().filter(user=user).exclude(digest=but).delete()[0]


def forget_expired() -> None:
    Token.objects.of_sign_ins().filter(expires_at__lt=Now() - EXPIRED_KEPT_FOR).delete()


def find(digest: str) -> Bearer | None:
    """Every wager comes through here, so one statement answers all that is asked of a player."""
    return next(map(bearer_of, sql.run(*finding([digest]))), None)


def finding(digests: Iterable[str]) -> sql.Query:
    return FIND, [sql.as_array(digests)]


def bearer_of(row: Sequence[Any]) -> Bearer:
    """From a row that `finding` gave."""
    digest, id, username, staff, superuser, plays, scoped, scopes, expired, name, waits = row[:11]
    operator, is_confined, plays_for, check_due_at = row[11:]
    user = _loaded(
        User, id=id, username=username, is_staff=staff, is_superuser=superuser, is_active=True
    )
    if operator:
        user.operator, user.is_confined = operator, is_confined
        scopes = [one for one in scopes if one in OF_OPERATORS or not is_confined]
        if operator != FIRST_OPERATOR:  # a name may pass from one operator's token to another's
            name = f"{operator}\n{name}"
    user.scope = permissions_in(scopes) if scoped else None
    player = _loaded(Player, user_id=id, operator_id=plays_for) if plays else None
    User.player.related.set_cached_value(user, player)
    if player:
        Player.user.field.set_cached_value(player, user)
    return Bearer(digest, user, expired, name, waits, reality_check_due_at=check_due_at)


def live_user(digest: str) -> User | None:
    """The token's user with its scope applied, unless it is expired, revoked or unknown."""
    bearer = find(digest)
    return bearer.user if bearer and not (bearer.expired or bearer.waits) else None


def still_live(digests: Iterable[str]) -> set[str]:
    """Asked every second, of all who listen to a stream."""
    asked = set(digests)
    return asked - {digest for (digest,) in sql.run(_ENDED, [sql.as_array(asked)])}


def _loaded(model: type[M], **values: Any) -> M:
    """As if read with `only()`: any other field is fetched when it is asked for."""
    instance, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    # As unpickling does: `from_db` would go through every field of the model.
    vars(instance).update(values, _state=state)
    return instance
