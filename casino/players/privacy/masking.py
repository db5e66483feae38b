"""Players of several operators meet at one table. No operator is told who another's are."""

import re
from uuid import UUID

from django.utils.crypto import salted_hmac

from casino.adminkit.names import ID_PATTERN
from games.core.actors import anonymous_name
from ledger import cursors, sql

_ID = re.compile(ID_PATTERN)
_ID_OR_NAME = re.compile(rf"{ID_PATTERN}|Player [0-9a-f]{{8}}\b")
_OTHERS = """
    SELECT wanted::text FROM unnest(%s::uuid[]) wanted WHERE %s <> (
        SELECT operator_id FROM players_player
        WHERE user_id = coalesce((SELECT player_id FROM tables_wager WHERE id = wanted), wanted)
    )
"""


def of_others(ids: set[str], operator: str) -> set[str]:
    """Those that are the ids of other operators' players, or of their wagers."""
    return {id for (id,) in cursors.fetch(_OTHERS, (sql.as_array(ids), operator))} if ids else set()


def masked(json: bytes, operator: str) -> bytes:
    """With a made-up id for each of those. It is always the same, so a match can be followed."""
    text, stand_ins = json.decode(), {}
    for id in of_others(set(_ID.findall(text)), operator):
        digest = salted_hmac("rival", f"{operator} {id}", algorithm="sha256").digest()
        stand_ins[id] = made_up = str(UUID(bytes=digest[:16], version=4))
        stand_ins[anonymous_name(id)] = anonymous_name(made_up)
    return _ID_OR_NAME.sub(lambda found: stand_ins.get(found[0], found[0]), text).encode()
