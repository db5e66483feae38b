"""Who of a file's players is new, who came before, and who clashes with somebody."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar
from uuid import UUID

from msgspec import Struct

from casino.jobs.kinds import Progress
from casino.jobs.sheets import reading
from casino.jobs.sheets.choices import Choices
from casino.jobs.sheets.rows import Problem, Sheet
from casino.players.imports import columns
from casino.players.imports.additions import Addition, Returner, additions_for
from casino.players.imports.digests import Digester
from casino.players.imports.models import ImportedPlayer
from casino.players.imports.newcomers import Newcomer, newcomers_in
from casino.players.models import PlayerStatus
from casino.players.protection import fingerprints
from casino.players.records import details
from casino.players.seamless.models import WalletLink
from casino.runtime.chunks import chunked
from casino.usernames import fold
from games.core.money import format_money
from games.core.refusals import quoted
from ledger import clock, sql

T = TypeVar("T")

BATCH = 1000
_NAMES_TAKEN = "SELECT folded_name FROM users_user WHERE folded_name = ANY(%s::text[])"
_IDS_TAKEN = """
    SELECT external_id FROM players_player
    WHERE external_id = ANY(%s::text[]) AND external_id <> '' AND operator_id = %s
"""
_MOST_TOLD = 20


class Summary(Struct, frozen=True):
    """`totals` and the counts after it are what the file brings or adds, in minor units."""

    created: int = 0
    unchanged: int = 0
    updated: int = 0
    totals: dict[str, int] = {}
    limits: int = 0
    exclusions: int = 0
    barred: int = 0
    passwords: int = 0

    @property
    def players(self) -> int:
        return self.created + self.updated

    @property
    def balances(self) -> list[str]:
        return [format_money(amount, currency) for currency, amount in self.totals.items()]

    @property
    def facts(self) -> dict[str, str]:
        totals = zip(self.totals, self.balances, strict=True)
        return {
            "New players": f"{self.created:,}",
            **({"Players added to": f"{self.updated:,}"} if self.updated else {}),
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
    additions: list[Addition]
    summary: Summary
    now: datetime


def plan(content: bytes, choices: Choices, operator: str, progress: Progress) -> Plan:
    sheet, now = reading.read(content, columns.FIELDS, choices), clock.now()
    if sheet.headings and not {"external_id", "username"} & set(sheet.headings.values()):
        of_header = (one for one in sheet.problems if one.row == sheet.header_row)
        sheet.give_up(reading.missing_column(sheet, "external_id"), *of_header)
    elif not (sheet.problems or sheet.cells):
        sheet.give_up(Problem(None, None, "The file lists no players."))
    progress.total = len(sheet.cells)
    everybody = newcomers_in(progress.over(sheet), now)
    sheet.cells.clear()
    new, additions = _sort_out(everybody, sheet.problems, operator, now)
    with_new_email = [one.returner.one for one in additions if "email" in one.details]
    clashes = [
        *_under_age(new, now),
        *_returning(new, with_new_email, everybody, operator, now),
        *_taken(new, operator),
        *_money_kept_elsewhere(everybody, operator),
    ]
    sheet.problems += {(one.row, one.column): one for one in clashes}.values()
    sheet.notes += _notes(new, additions, now)
    return Plan(sheet, new, additions, _summary(new, additions, len(everybody), now), now)


def batches(items: list[T]) -> Iterator[list[T]]:
    return chunked(items, BATCH)


def _sort_out(
    everybody: list[Newcomer], problems: list[Problem], operator: str, now: datetime
) -> tuple[list[Newcomer], list[Addition]]:
    """Those who are new, and what the file adds to those who came before."""
    if not ImportedPlayer.objects.exists():
        return everybody, []
    new, additions, digester = [], [], Digester(operator)
    faulty, rows = {problem.row for problem in problems}, dict[UUID, int]()
    for batch in batches(everybody):
        returners = []
        for one, known in zip(batch, _known(batch, digester), strict=True):
            if known is None:
                new.append(one)
                continue
            id, stored = known
            if rows.setdefault(id, one.row) != one.row:
                problems.append(Problem(one.row, "username", f"Row {rows[id]} is the same player."))
            elif faulty.isdisjoint([one.row, *(purse.row for purse in one.purses)]) and (
                news := digester.news(one, stored)
            ):
                had_verdict = bool(one.verification) and digester.called_unverified(one, stored)
                returners.append(Returner(one, id, news, had_verdict))
        for addition in additions_for(returners, now):
            problems += addition.problems
            if addition.told and not addition.problems:
                additions.append(addition)
    return new, additions


def _known(batch: list[Newcomer], digester: Digester) -> Iterator[tuple[UUID, bytes] | None]:
    """The id of each who came before, with the digests of what files have said of them."""
    keys = [digester.key(one) for one in batch]
    own = ImportedPlayer.objects.filter(player__operator__code=digester.operator)
    imported = own.values_list("key", "player", "content")
    by_key = {key: (id, bytes(content)) for key, id, content in imported.filter(key__in=keys)}
    names = ["" if one.external_id else fold(one.username) for one in batch]
    named = imported.filter(player__user__folded_name__in=set(names) - {""})
    by_name = {
        name: (id, bytes(content))
        for name, id, content in named.values_list("player__user__folded_name", "player", "content")
    }
    return (by_key.get(key) or by_name.get(name) for key, name in zip(keys, names, strict=True))


def _under_age(new: list[Newcomer], now: datetime) -> Iterator[Problem]:
    """Only of the new: the date of a child who is here already is what keeps them from play."""
    for one in new:
        if (
            one.date_of_birth
            and one.date_of_birth <= now.date()
            and details.is_under_age(one.date_of_birth, now)
        ):
            yield Problem(one.row, "date_of_birth", details.under_age().detail)


def _money_kept_elsewhere(everybody: list[Newcomer], operator: str) -> Iterator[Problem]:
    if WalletLink.objects.filter(operator__code=operator).exists():
        detail = "This operator keeps its players' money itself, so they bring no balance."
        purses = (purse for one in everybody for purse in one.purses)
        yield from (Problem(purse.row, "balance", detail) for purse in purses if purse.balance)


def _taken(new: list[Newcomer], operator: str) -> Iterator[Problem]:
    rows: dict[str, int] = {}
    for batch in batches(new):
        folded = [fold(one.username) for one in batch]
        names = _found(_NAMES_TAKEN, folded)
        ids = _found(_IDS_TAKEN, (one.external_id for one in batch), operator)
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


def _found(statement: str, values: Iterable[str], *more: str) -> set[str]:
    return {value for (value,) in sql.run(statement, (sql.as_array(filter(None, values)), *more))}


def _returning(
    new: list[Newcomer],
    with_new_email: list[Newcomer],
    everybody: list[Newcomer],
    operator: str,
    now: datetime,
) -> Iterator[Problem]:
    """Somebody who is excluded, here or in the file, must not come in under another account."""

    def spellings(one: Newcomer) -> dict[str, str]:
        return fingerprints.spellings_of(one.external_id, one.email, one.username, operator)

    here = fingerprints.in_force(now)
    excluded = (one for one in everybody if one.is_excluded(now))
    rows = {text: one.row for one in excluded for text in spellings(one).values()}
    for one in new if here or rows else ():
        for name, text in () if one.is_excluded(now) else spellings(one).items():
            if text in rows or (here and fingerprints.digest_of(text) in here):
                whose = f"row {rows[text]}'s player" if text in rows else "a player here"
                detail = f"This is also that of {whose}, who is excluded. Exclude this account too."
                yield Problem(one.row, name, detail)
    for one in with_new_email:
        text = spellings(one)["email"]
        if fingerprints.digest_of(text) in here or (text in rows and not one.is_excluded(now)):
            detail = "This is also that of a player who is excluded, so it cannot be added."
            yield Problem(one.row, "email", detail)


def _notes(new: list[Newcomer], additions: list[Addition], now: datetime) -> Iterator[str]:
    if lapsed := sum(bool(one.excluded_until) and not one.is_excluded(now) for one in new):
        yield f"Exclusions that are over, and so are left out: {lapsed:,}."
    limits = [limit for one in new for purse in one.purses for limit in purse.limits]
    limits += [limit for addition in additions for _, limit in addition.limits]
    if nil := sum(not limit.amount for limit in limits):
        yield f"Limits of 0, which allow nothing at all: {nil:,}. An empty cell is no limit."
    for addition in additions[:_MOST_TOLD]:
        one = addition.returner.one
        name = quoted(one.external_id or one.username)
        yield f"Row {one.row} adds to {name}: {', '.join(addition.told)}."
    if rest := additions[_MOST_TOLD:]:
        names = Counter(name for addition in rest for name in addition.details)
        counts = "".join(f", {name.replace('_', ' ')}: {count:,}" for name, count in names.items())
        yield f"Further players who are added to: {len(rest):,}{counts}."


def _summary(new: list[Newcomer], additions: list[Addition], listed: int, now: datetime) -> Summary:
    totals = Counter[str]()
    for one in new:
        for purse in one.purses:
            totals[purse.currency] += purse.balance or 0
    for addition in additions:
        totals.update(addition.balances)
    return Summary(
        created=len(new),
        unchanged=listed - len(new) - len(additions),
        updated=len(additions),
        totals=dict(sorted(totals.items())),
        limits=sum(len(purse.limits) for one in new for purse in one.purses)
        + sum(len(one.limits) for one in additions),
        exclusions=sum(one.is_excluded(now) for one in new)
        + sum(one.exclusion for one in additions),
        barred=sum(one.status not in ("", PlayerStatus.ACTIVE) for one in new)
        + sum(bool(one.bar) for one in additions),
        passwords=sum(bool(one.password_hash) for one in new)
        + sum(one.password for one in additions),
    )
