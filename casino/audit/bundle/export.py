"""Writes a bundle, as a stream."""

import hashlib
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache, partial
from typing import Any

import msgspec
from django.db.models import Max, Min
from msgspec.structs import replace

from casino import days
from casino.audit.bundle import lines
from casino.audit.checks import books, requests, spans
from casino.audit.checks.replay import Start
from casino.audit.checks.tables import matches_digest
from casino.evidence.history import stored
from casino.evidence.history.records import EventRecord
from casino.evidence.history.stored import Period
from casino.evidence.models import Seal
from casino.evidence.seals import store
from casino.evidence.seals.chain import LATE_MINUTES
from casino.evidence.seals.signing import Purpose, sign
from casino.jobs.kinds import File
from casino.staff import log
from casino.tables.models import Event
from casino.tables.registry import all_games
from casino.tables.visibility import upcast_may_hide_cards
from games.core import codec, lifecycle
from games.core.actors import Actor, Power
from games.core.chain import timestamp
from games.core.events import ShuffleRetired, TableCreated
from games.core.game import Game
from games.core.refusals import Malformed
from ledger import clock, cursors, sql

READER = Actor(None, "auditor", frozenset({Power.OVERSEE, Power.AUDIT}))
EARLIEST_DAY, LATEST_DAY = date(1970, 1, 1), date(9998, 12, 31)
GZIP_WINDOW_BITS = 31
FAST_COMPRESSION = 3

SEALS_OF_ROWS = """
    SELECT min(number), max(number), count(*) > count(number) FROM unnest(%s::uuid[]) wanted
    LEFT JOIN LATERAL (
        SELECT number FROM audit_sealspan
        WHERE last_place >= (SELECT place FROM audit_placedrow WHERE row_id = wanted LIMIT 1)
        ORDER BY last_place LIMIT 1
    ) s ON true
"""


def file_name(first_day: date, last_day: date) -> str:
    return f"evidence-{first_day}-to-{last_day}.jsonl.gz"


def as_file(*, first_day: date, last_day: date, by: Any) -> File:
    chunks = export(first_day=first_day, last_day=last_day, by=by)
    return File(file_name(first_day, last_day), "application/gzip", chunks)


def export(*, first_day: date, last_day: date, by: Any = None) -> Iterator[bytes]:
    """Refuses bad days at once. The bytes are read from one snapshot as they are asked for."""
    for name, day in (("first_day", first_day), ("last_day", last_day)):
        if not EARLIEST_DAY <= day <= LATEST_DAY:
            raise Malformed("invalid", f"Choose a day from {EARLIEST_DAY} to {LATEST_DAY}.", name)
    if last_day < first_day:
        raise Malformed("invalid", "The last day is before the first.", "last_day")
    if first_day > days.today():
        raise Malformed("invalid", f"The gaming day {first_day} has not begun.", "first_day")
    log.record(
        actor_id=by.pk if by else None,
        action="evidence_export",
        subject_type="evidence",
        subject_id=file_name(first_day, last_day),
    )
    now = clock.now()  # read first, so that the snapshot holds every seal made before it
    store.seal_waiting_rows()
    return _signed_and_packed(_lines(first_day, last_day, now))


def _signed_and_packed(unread: Iterator[lines.BundleLine]) -> Iterator[bytes]:
    digest, packer = hashlib.sha256(), zlib.compressobj(FAST_COMPRESSION, wbits=GZIP_WINDOW_BITS)
    with sql.consistent_read():
        for line in unread:
            text = _encoded(line)
            digest.update(text)
            if packed := packer.compress(text):
                yield packed
    signature = sign(store.private_key(), Purpose.BUNDLE, digest.hexdigest())
    yield packer.compress(_encoded(lines.End(digest.hexdigest(), signature))) + packer.flush()


def _encoded(line: lines.BundleLine) -> bytes:
    return msgspec.json.encode(line) + b"\n"


def _lines(first_day: date, last_day: date, now: datetime) -> Iterator[lines.BundleLine]:
    start, end = days.start_of(first_day), days.end_of(last_day)
    period, times = Period(start, end), map(timestamp, (start, end, now))
    successions = store.successions()
    lowest_format = lines.FORMAT_WITH_KEYS if successions else lines.FORMAT
    yield lines.Header(lowest_format, str(first_day), str(last_day), *times)
    if successions:
        yield lines.KeysLine(successions)
    yield from map(lines.OpeningLine, books.openings(period))
    seals = SealRange(period)
    for page in stored.pages(_rows(period)):
        seals.cover(page)
        yield from page
    yield from (lines.SealLine(*sealed) for sealed in store.read(seals.first, seals.last))


def _rows(period: Period) -> Iterator[lines.BundleLine]:
    for start, through in spans.of_period(period):
        yield lines.TableLine(start)
        yield from _events(start, through)
    for row, transactions in stored.staff_rows(period):
        yield lines.StaffLine(row, transactions, requests.is_altered(row) or None)
    yield from map(lines.CauselessLine, stored.causeless_transactions(period))


def _events(start: Start, through: int) -> Iterator[lines.EventLine]:
    game = all_games().get(start.game or _game_created(start.table))
    published = lru_cache(maxsize=16)(partial(_is_published, start.table))
    for record, transactions in stored.events_with_transactions(
        start.table, start.version, through
    ):
        if _may_hide_cards(game, record, published):
            withheld = replace(record, salt=None, payload=None)
            yield lines.EventLine(withheld, transactions, not matches_digest(record) or None)
        else:
            yield lines.EventLine(record, transactions)


def _game_created(table: str) -> str:
    for record in list(stored.events(table, 0, 1)):
        with suppress(ValueError, RecursionError):
            version, payload = record.link.schema_version, record.payload or ""
            return codec.decode_as(TableCreated, version, payload).game
    return ""


def _is_published(table: str, deal_id: str) -> bool:
    """The log decides this, and not the Deal row, which could have been edited."""
    retired = Event.objects.filter(table_id=table, type=ShuffleRetired.type_name())
    return stored.is_id(deal_id) and retired.filter(deal_id=deal_id).exists()


def _may_hide_cards(
    game: Game | None, record: EventRecord, published: Callable[[str], bool]
) -> bool:
    """What cannot be read is withheld too, unless its deal is known to be over."""
    link = record.link
    try:
        if game:
            event = codec.decode_event(game, link.type, link.schema_version, record.payload or "")
            hidden = lifecycle.redact(game, event, READER, revealed=False) != event
            hidden |= upcast_may_hide_cards(event, link.schema_version)
            return hidden and not published(getattr(event, "deal_id", ""))
    except (ValueError, RecursionError):
        pass
    return not published(record.deal_id or "")


class SealRange:
    """Every seal that could list a row of the period, and those of the other rows exported."""

    def __init__(self, period: Period) -> None:
        start, end = period.bounds["start"], period.bounds["end"]
        before = Seal.objects.filter(at__lt=start)
        after = Seal.objects.filter(at__gte=end + timedelta(minutes=LATE_MINUTES), complete=True)
        self.first = before.aggregate(number=Max("number"))["number"] or 0
        self.last = after.aggregate(number=Min("number"))["number"] or stored.LAST_VERSION

    def cover(self, page: Iterable[lines.BundleLine]) -> None:
        ids, live = [], False
        for line in page:
            if isinstance(line, lines.EventLine):
                ids += [line.event.link.id, *(one.id for one in line.transactions)]
                live |= line.event.payload is None
            elif isinstance(line, lines.StaffLine):
                ids += [line.row.id, *(one.id for one in line.transactions)]
        [(first, last, unsealed)] = cursors.fetch(SEALS_OF_ROWS, (ids,))
        self.first = min(self.first, first or self.first)
        # Only the newest seals can show that a deal is still live, or a row still waiting.
        self.last = stored.LAST_VERSION if live or unsealed else max(self.last, last or 0)
