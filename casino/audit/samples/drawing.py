"""Draws deals by lot. docs/samples.md states the method, so that anybody can draw them again."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Annotated, Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from msgspec import Meta, Struct

from casino import days
from casino.evidence.tlog.checkpoints import HASH, NUMBER, checkpoint_text
from casino.evidence.tlog.notes import Unreadable, from_base64, to_base64
from casino.evidence.tree import head
from casino.evidence.tree.nodes import Tree
from casino.tables.models import Deal, Wager
from casino.tables.registry import all_games
from casino.tables.storage import keyframes
from games.core.refusals import Malformed, Refused
from ledger import cursors

METHOD = "casino-sample-1"
MOST_DEALS = 1000
MOST_SEED_CHARACTERS = 200

# SQL about a row of tables_deal: the place of the last event that it had when it ended. Found by
# its time, since the deal's index has every wager too. It takes `amending()`.
PLACE = """(
    SELECT (SELECT place FROM audit_placedrow WHERE row_id = e.id AND source = 1) FROM (
        SELECT id, deal_id, type, version FROM tables_event WHERE at = tables_deal.ended_at OFFSET 0
    ) e WHERE deal_id = tables_deal.id AND type <> ALL(%(amending)s::text[])
    ORDER BY version DESC LIMIT 1
)"""
_DRAW = f"""
    SELECT id, encode(sha256(convert_to(%(prefix)s || id::text, 'UTF8')), 'hex') COLLATE "C" AS lot,
        count(*) OVER ()
    FROM tables_deal WHERE started_at >= %(start)s AND started_at < %(end)s AND {PLACE} <= %(size)s
    ORDER BY lot LIMIT %(count)s
"""


class Asked(Struct, frozen=True):
    first_day: Annotated[date, Meta(description="The first gaming day.")]
    last_day: Annotated[date, Meta(description="The last gaming day, included.")]
    checkpoint: Annotated[
        str,
        Meta(description="As `evidence/checkpoint` gave it, before you made your seed known."),
    ]
    seed: Annotated[str, Meta(description="Your own text, in ASCII.")]
    count: Annotated[int, Meta(ge=1, le=MOST_DEALS)] = 25


class KeptCheckpoint(NamedTuple):
    origin: str
    size: int
    root: bytes

    def __str__(self) -> str:
        return checkpoint_text(*self)


class Drawn(NamedTuple):
    deal: UUID
    lot: str


class Draw(NamedTuple):
    """`population` is how many deals might have been drawn, and `left_out` the period's others."""

    asked: Asked
    checkpoint: KeptCheckpoint
    seed: str
    population: int
    left_out: int
    drawn: Sequence[Drawn]

    def count_wagers(self, *, at_most: int) -> int:
        deals = Deal.objects.filter(id__in=[one.deal for one in self.drawn])
        ids = list(deals.values_list("id", "match"))
        theirs = Q(deal__in=[deal for deal, _ in ids]) | Q(match__in=[match for _, match in ids])
        return Wager.objects.filter(theirs)[:at_most].count()

    def count_events_to_replay(self) -> int:
        """Few, but for some time after an upgrade."""
        deals = Deal.objects.filter(id__in=[one.deal for one in self.drawn])
        return keyframes.backlog(deals.values_list("table", flat=True))


def amending() -> dict[str, Any]:
    kinds = (kind for game in all_games().values() for kind in game.events)
    return {"amending": [kind.type_name() for kind in kinds if kind.amends]}


def check(asked: Asked) -> tuple[KeptCheckpoint, str]:
    """The checkpoint and the seed, as the draw uses them."""
    days.check_period(asked.first_day, asked.last_day)
    if not re.fullmatch(f"[ -~]{{1,{MOST_SEED_CHARACTERS}}}", seed := asked.seed.strip()):
        detail = (
            f"A seed is one line of 1 to {MOST_SEED_CHARACTERS} ASCII letters, digits, spaces and "
            "punctuation, so that it is the same wherever it is typed."
        )
        raise Malformed("invalid", detail, "seed")
    return _checkpoint(asked.checkpoint), seed


def deals_of(asked: Asked) -> QuerySet[Deal]:
    start, end = days.start_of(asked.first_day), days.end_of(asked.last_day)
    return Deal.objects.filter(started_at__gte=start, started_at__lt=end)


def draw(asked: Asked) -> Draw:
    checkpoint, seed = check(asked)
    values = {
        "prefix": f"{METHOD}\n{to_base64(checkpoint.root)}\n{seed}\n",
        "start": days.start_of(asked.first_day),
        "end": days.end_of(asked.last_day),
        "size": checkpoint.size,
        "count": asked.count,
    }
    rows = cursors.fetch(_DRAW, values | amending())
    population = rows[0][2] if rows else 0
    drawn = [Drawn(id, lot) for id, lot, _ in rows]
    return Draw(asked, checkpoint, seed, population, deals_of(asked).count() - population, drawn)


def _checkpoint(text: str) -> KeptCheckpoint:
    """Its signatures are not needed: the log itself must give that root at that size."""
    found = re.match(rf"(\S+)\s+{NUMBER}\s+({HASH})(\s|$)", text.strip())
    if not found:
        detail = "A checkpoint starts with an origin, a size and a root, a line each."
        raise Malformed("invalid", detail, "checkpoint")
    try:
        kept = KeptCheckpoint(found[1], int(found[2]), from_base64(found[3]))
    except Unreadable as why:
        raise Malformed("invalid", str(why), "checkpoint") from None
    if kept.size > head.latest().size or Tree(kept.size).root(kept.size) != kept.root:
        detail = (
            "This site's log does not begin with that checkpoint. If it is this site's, and as it "
            "was published, history has been lost or rewritten since."
        )
        raise Refused("unknown_checkpoint", detail, "checkpoint")
    return kept
