"""Finds the feed's items in the sequence, and says where a reader has got to."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from casino.adminkit import alerts
from casino.evidence.history import sequencer
from casino.evidence.models import PlacedRow
from casino.operators.feed import items, own_items
from casino.operators.feed.items import FeedItem, Mention
from games.core.refusals import Malformed, Refused
from ledger import cursors

# A page looks no further than this, so a rare type costs no more than a common one.
SCAN_PLACES = 5000

_CURSOR = re.compile(r"0|([1-9][0-9]{0,17})-[0-9a-f]{32}")
_MAY_SEE = """(
    SELECT after ->> 'alert' = ANY(%(alerts)s::text[])
        AND coalesce(after -> 'only_for' ? %(reader)s, true)
    FROM staff_stafflog WHERE id = row_id
)"""
_HIDDEN = f"SELECT row_id::text FROM unnest(%(ids)s::uuid[]) AS row_id WHERE NOT {_MAY_SEE}"
_FIND = f"""
    SELECT place, row_id::text, type FROM (
        SELECT place, row_id, source, {items.TYPE_OF_PLACE} AS type FROM audit_placedrow
        WHERE place > %(after)s AND place <= %(end)s ORDER BY place OFFSET 0
    ) scanned WHERE CASE WHEN type = ANY(%(types)s::text[]) THEN {{}} END
    ORDER BY place LIMIT %(limit)s
"""
_FIND_ALL = _FIND.replace("{}", f"NOT starts_with(type, 'alert.') OR {_MAY_SEE}")
_FIND_OWN = _FIND.replace("{}", own_items.IS_OWN)


class FeedPage(Struct, frozen=True):
    """Send `cursor` as `after`: at once if there is `more`, even when this page is empty."""

    results: list[FeedItem]
    cursor: str
    more: bool


def page(*, after: str, types: Sequence[str], limit: int, caller: Any) -> FeedPage:
    wanted, start, end = items.types_matching(types), _place_of(after), sequencer.last_place()
    reader = items.alerts_reader(caller, types)
    operator = caller.operator if caller.is_confined else None
    found, reached = find(
        after=start, through=end, types=wanted, limit=limit, reader=reader, operator=operator
    )
    return FeedPage(read(found, operator), _cursor_at(reached), more=reached < end)


def read(found: Sequence[Mention], operator: str | None) -> list[FeedItem]:
    return own_items.trimmed(items.read(found), operator) if operator else items.read(found)


def find(
    *, after: int, through: int, types: list[str], limit: int, reader: Any, operator: str | None
) -> tuple[list[Mention], int]:
    """The next items, and the last place that was looked at. `through` must be a place in use.

    The only alerts among them are those that `reader`, a member of staff or None, may see.
    With an `operator`, they are only its own.
    """
    end = min(through, after + SCAN_PLACES)
    if end <= after:
        return [], after
    wanted = {"after": after, "end": end, "types": types, "limit": limit, "operator": operator}
    rows = cursors.fetch(_FIND_OWN if operator else _FIND_ALL, wanted | _sight_of(reader))
    found = [Mention(*row) for row in rows]
    return found, found[-1].place if len(found) == limit else end


def hidden_from(reader: Any, alert_ids: Sequence[str]) -> list[str]:
    """Those of these alert items that `reader`, a member of staff or None, may not see."""
    return [id for (id,) in cursors.fetch(_HIDDEN, {"ids": list(alert_ids)} | _sight_of(reader))]


def _sight_of(reader: Any) -> dict[str, Any]:
    if not reader:
        return {"alerts": [], "reader": ""}
    return {"alerts": [*alerts.open_to(reader)], "reader": str(reader.pk)}


def _cursor_at(place: int) -> str:
    """It names the row as well, since after a restore other rows take the places that were lost."""
    row_id = PlacedRow.objects.filter(place=place).values_list("row_id", flat=True).first()
    return f"{place}-{row_id.hex}" if row_id else "0"


def _place_of(cursor: str) -> int:
    if not (parts := _CURSOR.fullmatch(cursor)):
        detail = "That cursor is not one of ours. Send a page's `cursor` as it is."
        raise Malformed("invalid_cursor", detail, "after")
    place = int(parts[1] or 0)
    if place and _cursor_at(place) != cursor:
        detail = (
            "That cursor is from history that this site does not have, as after a restore from a "
            "backup. Go back to an earlier cursor, and undo what you read after it."
        )
        raise Refused("cursor_lost", detail, "after")
    return place
