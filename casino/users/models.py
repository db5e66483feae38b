from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models, transaction
from django.db.models.functions import Lower, Now
from django.db.models.lookups import Exact
from django_otp.plugins.otp_totp.models import TOTPDevice

from casino import usernames
from casino.players.models import operator_field
from casino.players.records.credentials import password_spellings
from casino.staff import log
from casino.users import authenticator_keys
from ledger import sql
from ledger.identifiers import new_id

_GRANTED = """
    SELECT app_label || '.' || codename
    FROM auth_permission p JOIN django_content_type t ON t.id = p.content_type_id
    WHERE p.id IN (
        SELECT permission_id FROM users_user_user_permissions WHERE user_id = %s
        UNION ALL SELECT permission_id FROM users_user_groups
            JOIN auth_group_permissions USING (group_id) WHERE user_id = $1
    )
"""
# What whoever manages operators can pass on to an operator's token, without holding it themselves.
OPERATOR_SITE = (
    *("players.view_player", "players.add_player", "players.edit_player"),
    *("operators.launch_player", "operators.transfer_money", "seamless.view_movement"),
)
MANAGE_OPERATORS = "players.manage_operator"

LOGGED_BY_CALLER = ContextVar("logged_by_caller", default=False)


@contextmanager
def logged_by_caller() -> Iterator[None]:
    """The caller writes the staff log's row for a change of staff, so `by_program` must not."""
    token = LOGGED_BY_CALLER.set(True)
    try:
        yield
    finally:
        LOGGED_BY_CALLER.reset(token)


class UserManager(auth.UserManager["User"]):
    use_in_migrations = False

    def named(self, username: str | None) -> models.QuerySet["User"]:
        """The one user, if any, whom this spelling means."""
        typed = self.model.normalize_username(username or "").replace("\0", "")
        is_own_spelling = Exact(Lower("username"), Lower(models.Value(typed)))
        namesakes = self.filter(folded_name=typed).order_by(is_own_spelling.desc(), "namesake")
        return self.filter(pk=models.Subquery(namesakes.values("pk")[:1]))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username).get()

    @transaction.atomic
    @logged_by_caller()
    def create_superuser(self, *args: Any, **fields: Any) -> "User":
        user = super().create_superuser(*args, **fields)
        log.record(
            actor_id=None,
            action="administrator_created",
            subject_type="staff",
            subject_id=user.pk,
            reason="From the command line.",
            after={"username": user.username},
        )
        return user


class User(auth.AbstractUser):
    """A member of staff, or a player's sign-in. Never deleted, since history names them."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    session_epoch = models.PositiveIntegerField(
        db_default=0, default=0, editable=False, help_text="Raising it ends every admin session."
    )
    username = models.CharField(
        max_length=150,
        unique=True,
        validators=[usernames.validate],
        error_messages={"unique": "That username is taken."},
    )
    # In the C collation, one index serves both a whole name and its start.
    folded_name = usernames.FoldedName(db_collation="C", editable=False, blank=True)
    # Above 0 only where names from 0.1.0 fold alike. Each still signs in by its own spelling.
    namesake = models.PositiveSmallIntegerField(default=0, db_default=0, editable=False)
    reality_check_minutes = models.PositiveSmallIntegerField(
        default=60, db_default=60, editable=False, help_text="As a player has chosen."
    )

    objects: ClassVar[UserManager] = UserManager()

    # While acting through an integration token: the only permissions that count.
    scope: frozenset[str] | None = None
    # While acting through an operator's token: its code, and whether the site has others.
    operator: str | None = None
    is_confined = False
    # In the admin: the authenticator that the session has shown a code from.
    otp_device: Any = None

    class Meta:
        default_permissions = ("view",)
        permissions = [
            ("manage_staff", "Can add staff, set their roles and reset their sign-in"),
            ("unlock_user", "Can lift a lock-out"),
            ("reset_player_password", "Can give a player a new password"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["folded_name", "namesake"], name="username_taken_once"),
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message="That username is taken.",
            ),
            models.CheckConstraint(
                condition=models.Q(is_staff=True) | models.Q(is_superuser=False),
                name="administrators_are_staff",
            ),
        ]

    def save(self, **options: Any) -> None:
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "folded_name"]
        super().save(**options)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        normal = super().normalize_username(username)
        return normal.strip() if isinstance(normal, str) else normal

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and password_spellings(raw_password)[0])

    def check_password(self, raw_password: str | None) -> bool:
        spellings = [] if raw_password is None else password_spellings(raw_password)
        return any(map(super().check_password, spellings))

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        in_scope = self.scope is None or perm in self.scope
        if self.is_staff and not (self.is_superuser or hasattr(self, "_perm_cache")):
            # Django would fill this with two queries, which cost more than most requests do.
            self._perm_cache = {name for (name,) in sql.run(_GRANTED, [self.pk])}
        grants = (perm, MANAGE_OPERATORS) if self.operator and perm in OPERATOR_SITE else (perm,)
        holds = super().has_perm
        return self.is_staff and in_scope and any(holds(one, obj) for one in grants)

    def get_session_auth_hash(self) -> str:
        return self._in_epoch(super().get_session_auth_hash())

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return map(self._in_epoch, super().get_session_auth_fallback_hash())

    def _in_epoch(self, session_hash: str) -> str:
        return f"{session_hash}:{self.session_epoch}" if self.session_epoch else session_hash


class Authenticator(TOTPDevice):
    """django-otp's device, whose key is stored encrypted."""

    class Meta:
        proxy = True
        default_permissions = ()

    @classmethod
    def model_label(cls) -> str:
        """Sessions name their device by it."""
        return TOTPDevice.model_label()

    @property
    def bin_key(self) -> bytes:
        return bytes.fromhex(authenticator_keys.decrypted(self.key, self.user_id))


class TokenQuerySet(models.QuerySet["Token"]):
    def live(self) -> "TokenQuerySet":
        return self.filter(revoked_at=None, expires_at__gt=Now(), user__is_active=True)

    def of_sign_ins(self) -> "TokenQuerySet":
        return self.filter(scopes__isnull=True)

    def of_integrations(self) -> "TokenQuerySet":
        return self.filter(scopes__isnull=False)


class Token(models.Model):
    """An API token, from a sign-in or for an integration. Only its SHA-256 is stored."""

    id = models.UUIDField(primary_key=True, default=new_id)
    digest = models.CharField(unique=True)
    user = models.ForeignKey(User, models.PROTECT, related_name="tokens")
    operator = operator_field(null=True)
    name = models.CharField(blank=True)
    scopes = models.JSONField(null=True, help_text="Null for a sign-in, which is not narrowed.")
    created_at = models.DateTimeField(db_default=Now())
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)
    latest_expiry = models.DateTimeField(
        null=True,
        help_text="If it ends when idle: as far as activity can move its end.",
    )
    reality_check_due_at = models.DateTimeField(
        null=True, help_text="Null unless its client has said that it shows the check."
    )
    sitting_began_at = models.DateTimeField(
        null=True, help_text="If it carries on the sitting of an earlier sign-in."
    )

    objects = TokenQuerySet.as_manager()

    class Meta:
        verbose_name = "integration token"
        default_permissions = ("view",)
        permissions = [("issue_token", "Can issue and revoke integration tokens")]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(operator__isnull=False)
                | ~models.Q(scopes__contains=["operator_site"]),
                name="site_token_has_operator",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Allowance(models.Model):
    """How much of a rate limit one caller has used. UNLOGGED: a crash only forgives."""

    caller = models.CharField(primary_key=True)
    whole_again_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.caller
