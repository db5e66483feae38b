"""Leave to listen to something, which lasts while the token that asked for it does."""

from collections.abc import Collection
from enum import StrEnum

from msgspec import Struct

from casino.tables import reserved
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
    """Those whose token has ended, whose holder's role has changed, or whose table is hidden."""
    live = tokens.still_live({grant.token_digest for grant in grants})
    staff = {grant.token_digest for grant in grants if Power.PLAY not in grant.viewer.powers}
    users = {digest: tokens.live_user(digest) for digest in staff & live}
    powers = {digest: user and actor_for(user).powers for digest, user in users.items()}
    return _hidden(grants) | {
        grant
        for grant in grants
        if grant.token_digest not in live
        or powers.get(grant.token_digest, grant.viewer.powers) != grant.viewer.powers
    }


def _hidden(grants: Collection[Grant]) -> set[Grant]:
    """Few tables are kept, so a crowd at any other is not asked after."""
    tables = {grant.table_id for grant in grants} - {""}
    if not (tables and (kept := reserved.kept_among(tables))):
        return set()
    pairs = [(one, (one.table_id, one.viewer.id or "")) for one in grants if one.table_id in kept]
    hidden = reserved.hidden_among({pair for _, pair in pairs})
    return {grant for grant, pair in pairs if pair in hidden}
