"""The filters that the staff log's route and its report share."""

from typing import Annotated, Any
from uuid import UUID

from django.contrib.auth import get_user_model
from msgspec import Meta

from casino.adminkit.names import as_uuid
from games.core.refusals import Malformed, quoted

ActionName = Annotated[str, Meta(description="An action, such as player_suspended.")]
ActorName = Annotated[str, Meta(description="The id or username of whoever acted.")]


def action_named(text: str) -> str:
    """As it is stored, or as pages spell it."""
    return "_".join(text.lower().split())


def actor_named(text: str) -> UUID:
    users: Any = get_user_model().objects
    if found := users.filter(pk=as_uuid(text)).first() or users.named(text).first():
        return found.pk
    raise Malformed("unknown_actor", f"Nobody has the id or username {quoted(text)}.", "actor")
