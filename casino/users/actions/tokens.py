"""Issuing, replacing and revoking integration tokens.

Making a token takes a session that has shown an authenticator's code, so only revoking has a route.
"""

from functools import partial
from typing import Annotated, Any

from django import forms
from msgspec import Meta, Struct

from casino.adminkit.record_forms import Choices, look
from casino.adminkit.references import list_url
from casino.players import operators
from casino.players.operators import OperatorCode, has_seamless
from casino.staff.actions import Action, Resource, Secret
from casino.users import integrations
from casino.users.actions.staff import AccessChange
from casino.users.models import Token
from casino.users.scopes import within_reach_of
from casino.users.staff_api import IntegrationToken

_USUAL_DAYS = 90
_Days = Annotated[int, Meta(ge=1, le=integrations.MAX_DAYS), look(label="Days until it expires")]


class _NewToken(Struct, frozen=True):
    name: Annotated[
        str,
        Meta(min_length=1, max_length=100),
        look(
            help="The name identifies the system that will use it. Give each system its own, and "
            "keep it when you replace the token, so that a retried payment is not made twice."
        ),
    ]
    scopes: Annotated[
        tuple[str, ...],
        look(
            label="It may",
            widget=forms.CheckboxSelectMultiple,
            help="You can pass on only what your own roles allow.",
        ),
    ]
    days: _Days
    operator: (
        Annotated[OperatorCode, look(help="An operator's token reaches only its own players.")]
        | None
    ) = None


class _Successor(Struct, frozen=True):
    days: _Days


def _scopes(token: None, user: Any) -> Choices:
    idle = () if has_seamless() else ("wallets",)
    return [(key, one.label) for key, one in within_reach_of(user).items() if key not in idle]


Resource(
    records=integrations.with_states(),
    name="token",
    route="tokens",
    page="access/tokens",
    passed_as="token",
    answer=IntegrationToken,
    open_when=lambda token: token.state in ("live", "replaced"),
    url=lambda token: list_url(Token),
)
_action = partial(Action, on=Token, permission="users.issue_token", in_person=True)
_making = partial(
    _action,
    secret=Secret(
        template="users/token_issued.html",
        context=lambda old, made: {"replaced": old, "token": made[0], "secret": made[1]},
        missed="That was already done. If you missed the token, replace it.",
    ),
    route=None,
    initial=lambda token, user: {"days": _USUAL_DAYS},
    template="users/token_form.html",
)

_making(
    name="",
    title="Issue a token",
    run=integrations.issue,
    takes=_NewToken,
    of_record=False,
    leads=True,
    intro="The token acts in your name, and the logs will say so.",
    submit="Issue",
    choices={"scopes": _scopes, "operator": lambda _, user: operators.choices("None: it is ours")},
)
_making(
    name="replace",
    title="Replace",
    run=integrations.replace,
    takes=_Successor,
    open_when=lambda token, user: token.state == "live" and token.user_id == user.pk,
    intro="The new token has the same scopes and the same name. The name identifies the system, so "
    "it must stay: a request retried with the new token is then not carried out twice. The old "
    f"token works for {integrations.OVERLAP_HOURS} hours more, unless it expires sooner. "
    "If it has leaked, revoke it as well.",
)
_action(
    name="revoke",
    title="Revoke",
    run=integrations.revoke,
    takes=AccessChange,
    summary="Revoke an integration token, at once and for good",
    dangerous=True,
    intro="Whatever uses this token stops working at once. This cannot be undone.",
    done="{record} is revoked.",
)
