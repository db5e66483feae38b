"""Who of a file's players is new, who came before, and who clashes with somebody."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.utils.crypto import salted_hmac
from msgspec import Struct

from casino.imports import columns
from casino.imports.models import ImportedPlayer
from casino.imports.newcomers import Newcomer, newcomers_in
from casino.jobs.kinds import Progress
from casino.players import fingerprints
from casino.players.models import PlayerStatus
from casino.runtime.chunks import chunked
from casino.sheets import reading
from casino.sheets.choices import Choices
from casino.sheets.headers import plain
from casino.sheets.rows import Problem, Sheet
from casino.usernames import fold
from games.core.money import format_money
from games.core.refusals import quoted
from ledger import clock, sql

T = TypeVar("T")

BATCH = 1000
_NAMES_TAKEN = "SELECT folded_name FROM users_user WHERE folded_name = ANY(%s::text[])"
_IDS_TAKEN = """
    SELECT external_id FROM players_player WHERE external_id = ANY(%s::text[]) AND external_id <> ''
"""
_DIGEST_BYTES = 6
# The parts of a player that a second run compares. Stored in this order, so add only at the end.
_PARTS = ("details", "password_hash", "status", "balance", "limits", "excluded_until")


class Summary(Struct, frozen=True):
    """All but `unchanged` count what the new players bring. `totals` are in minor units."""

    created: int = 0
    unchanged: int = 0
    totals: dict[str, int] = {}
    limits: int = 0
    exclusions: int = 0
    barred: int = 0
    passwords: int = 0

    @property
    def balances(self) -> list[str]:
        return [format_money(amount, currency) for currency, amount in self.totals.items()]

    @property
    def facts(self) -> dict[str, str]:
        totals = zip(self.totals, self.balances, strict=True)
        return {
            "New players": f"{self.created:,}",
            "Imported before": f"{self.unchanged:,}",
            **{f"Balances in {currency}": money for currency, money in totals},
            "Limits": f"{self.limits:,}",
            "Exclusions": f"{self.exclusions:,}",
            "Suspended or closed": f"{self.barred:,}",
            "Passwords": f"{self.passwords:,}",
        }


@dataclass
class Plan:
    """Good only if its sheet has no problems."""

    sheet: Sheet
    new: list[Newcomer]
    summary: Summary
    now: datetime


class Digester:
    def __init__(self) -> None:
        self._key = salted_hmac("imported player", "", algorithm="sha256").digest()

    def key(self, newcomer: Newcomer) -> UUID:
        return UUID(bytes=self._digest(newcomer.key, 16))

    def content(self, one: Newcomer) -> bytes:
        purses = sorted(one.purses, key=lambda purse: purse.currency)
        parts = (
            (one.username, one.display_name, one.email, one.country, one.date_of_birth),
            one.password_hash,
            (one.status, one.verification),
            [(purse.currency, purse.balance) for purse in purses if purse.balance],
            [(purse.currency, purse.limits) for purse in purses if purse.limits],
            (one.excluded_until, one.exclusion_kind, one.exclusion_set_by),
        )
        key = one.key
        return b"".join(self._digest((key, part), _DIGEST_BYTES) for part in parts)

    def _digest(self, value: Any, size: int) -> bytes:
        return hashlib.blake2b(msgspec.json.encode(value), digest_size=size, key=self._key).digest()


def plan(content: bytes, choices: Choices, progress: Progress) -> Plan:
    sheet, now = reading.read(content, columns.FIELDS, choices), clock.now()
    if sheet.headings and (problems := list(_header_problems(sheet))):
        sheet.give_up(*(one for one in sheet.problems if one.row == sheet.header_row), *problems)
    elif not (sheet.problems or len(sheet)):
        sheet.give_up(Problem(None, None, "The file lists no players."))
    progress.total = len(sheet)
    everybody = newcomers_in(progress.over(sheet), now)
    sheet.cells.clear()
    new, unchanged = _sort_out(everybody, sheet.problems)
    clashes = [*_returning(new, everybody, now), *_taken(new)]
    sheet.problems += {(one.row, one.column): one for one in clashes}.values()
    sheet.notes += _notes(new, sheet.problems, now)
    return Plan(sheet, new, _summary(new, unchanged, now), now)


def batches(items: list[T]) -> Iterator[list[T]]:
    return chunked(items, BATCH)


def _header_problems(sheet: Sheet) -> Iterator[Problem]:
    if not {"external_id", "username"} & set(sheet.headings.values()):
        yield reading.missing_column(sheet.header_row, "external_id", [*sheet.headings])
    for heading in sheet.unknown_headings:
        if any(word in plain(heading) for word in columns.WEIGHTY_WORDS):
            detail = (
                f"{quoted(heading)} is not a known column, and looks too important to pass over. "
                f"Say what it is, or to ignore it, {reading.MAP_A_COLUMN.format('NAME')}."
            )
            yield Problem(sheet.header_row, heading, detail)


def _sort_out(everybody: list[Newcomer], problems: list[Problem]) -> tuple[list[Newcomer], int]:
    """Those who are new, and how many came before just as they are here."""
    if not ImportedPlayer.objects.exists():
        return everybody, 0
    new, unchanged, digester = [], 0, Digester()
    faulty = {problem.row for problem in problems}
    for batch in batches(everybody):
        keys = [digester.key(one) for one in batch]
        known = dict(ImportedPlayer.objects.filter(key__in=keys).values_list("key", "content"))
        for key, one in zip(keys, batch, strict=True):
            if key not in known:
                new.append(one)
            elif not (changed := _differences(bytes(known[key]), digester.content(one))):
                unchanged += 1
            elif faulty.isdisjoint([one.row, *(purse.row for purse in one.purses)]):
                detail = (
                    f"This player was imported before, and differs here in: {', '.join(changed)}. "
                    "An import changes nobody. Leave the row out, and use the player's page."
                )
                is_column = changed[0] not in ("details", "limits")
                problems.append(
                    Problem(one.row, changed[0] if is_column else one.key_column, detail)
                )
    return new, unchanged


def _differences(before: bytes, after: bytes) -> list[str]:
    spans = (slice(at, at + _DIGEST_BYTES) for at in range(0, len(before), _DIGEST_BYTES))
    return [part for part, span in zip(_PARTS, spans, strict=False) if before[span] != after[span]]


def _taken(new: list[Newcomer]) -> Iterator[Problem]:
    rows: dict[str, int] = {}
    for batch in batches(new):
        folded = [fold(one.username) for one in batch]
        names = _found(_NAMES_TAKEN, folded)
        ids = _found(_IDS_TAKEN, (one.external_id for one in batch))
        for name, one in zip(folded, batch, strict=True):
            if one.external_id in ids:
                detail = f"The external id {quoted(one.external_id)} is another player's."
                yield Problem(one.row, "external_id", detail)
            if name in names:
                yield Problem(one.row, "username", f"The username {quoted(one.username)} is taken.")
            elif name and rows.setdefault(name, one.row) != one.row:
                yield Problem(one.row, "username", f"Row {rows[name]} has the same username.")
            elif one.password_hash and not name:
                yield Problem(one.row, "password_hash", "A password needs a username.")


def _found(statement: str, values: Iterable[str]) -> set[str]:
    return {value for (value,) in sql.run(statement, (sql.as_array(filter(None, values)),))}


def _returning(new: list[Newcomer], everybody: list[Newcomer], now: datetime) -> Iterator[Problem]:
    """Somebody who is excluded, here or in the file, must not come in under another account."""

    def spellings(one: Newcomer) -> dict[str, str]:
        return fingerprints.spellings_of(one.external_id, one.email, one.username)

    here = fingerprints.in_force(now)
    excluded = (one for one in everybody if one.is_excluded(now))
    rows = {text: one.row for one in excluded for text in spellings(one).values()}
    for one in new if here or rows else ():
        for name, text in () if one.is_excluded(now) else spellings(one).items():
            if text in rows or (here and fingerprints.digest_of(text) in here):
                whose = f"row {rows[text]}'s player" if text in rows else "a player here"
                detail = f"This is also that of {whose}, who is excluded. Exclude this account too."
                yield Problem(one.row, name, detail)


def _notes(new: list[Newcomer], problems: list[Problem], now: datetime) -> Iterator[str]:
    unread = {one.row for one in problems if one.column == "balance"}
    if lapsed := sum(bool(one.excluded_until) and not one.is_excluded(now) for one in new):
        yield f"Exclusions that are over, and so are left out: {lapsed:,}."
    purses = (purse for one in new for purse in one.purses if purse.row not in unread)
    if blank := sum(purse.balance is None for purse in purses):
        yield f"Rows with a currency and no balance, which is taken as 0: {blank:,}."
    if nil := sum(
        not limit.amount for one in new for purse in one.purses for limit in purse.limits
    ):
        yield f"Limits of 0, which allow nothing at all: {nil:,}. An empty cell is no limit."


def _summary(new: list[Newcomer], unchanged: int, now: datetime) -> Summary:
    totals = Counter[str]()
    for one in new:
        for purse in one.purses:
            totals[purse.currency] += purse.balance or 0
    return Summary(
        created=len(new),
        unchanged=unchanged,
        totals=dict(sorted(totals.items())),
        limits=sum(len(purse.limits) for one in new for purse in one.purses),
        exclusions=sum(one.is_excluded(now) for one in new),
        barred=sum(one.status not in ("", PlayerStatus.ACTIVE) for one in new),
        passwords=sum(bool(one.password_hash) for one in new),
    )
