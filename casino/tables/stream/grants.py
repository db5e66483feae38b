"""Leave to listen to something, which lasts while the token that asked for it does."""

from collections.abc import Collection
from enum import StrEnum

from msgspec import Struct

from casino.tables.actors import actor_for
from casino.users import tokens
from games.core.actors import Actor, Power

# Set by the view and taken off by the handover; it never reaches a client.
HEADER = "x-stream-grant"


class Subject(StrEnum):
    EVENTS = "events"
    LIVE_VIEW = "live view"
    TICKET = "ticket"
    PLAYER = "player"


class Grant(Struct, frozen=True, cache_hash=True):
    subject: Subject
    viewer: Actor
    token_digest: str
    table_id: str = ""
    game: str = ""
    currency: str = ""
    version: int = 0
    after: int = 0
    ticket_id: str = ""


def lapsed(grants: Collection[Grant]) -> set[Grant]:
    """Those whose token has ended, or whose holder's role has changed."""
    live = tokens.still_live({grant.token_digest for grant in grants})
    staff = {grant.token_digest for grant in grants if Power.PLAY not in grant.viewer.powers}
    users = {digest: tokens.live_user(digest) for digest in staff & live}
    powers = {digest: user and actor_for(user).powers for digest, user in users.items()}
    return {
        grant
        for grant in grants
        if grant.token_digest not in live
        or powers.get(grant.token_digest, grant.viewer.powers) != grant.viewer.powers
    }
