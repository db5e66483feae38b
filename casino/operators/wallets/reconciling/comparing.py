"""Which movements and lines agree, which are breaks, and which need not be in the file at all.

A wallet carries a movement out at some moment between its making and our hearing so. It is due in
a file only if the file, alone or with others that lack it too, covers all of that time.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from casino.adminkit.names import as_uuid
from casino.operators.wallets.models import Finding, FindingKind, Reconciliation
from casino.operators.wallets.reconciling.reading import WalletLine
from casino.players.seamless.hub88 import in_their_units
from casino.players.seamless.models import (
    SLOW,
    SLOW_AFTER,
    Movement,
    MovementKind,
    MovementState,
)
from casino.runtime.chunks import chunked
from games.core.money import format_money

# How far the operator's clock may be from ours.
CLOCKS_DIFFER_BY = timedelta(minutes=5)
_BATCH = 2000
_FIELDS = (
    *("id", "kind", "state", "currency", "amount"),
    *("is_held", "bet_id", "created_at", "ended_at", "outcome"),
)
_UNDER_WAY = (MovementState.ASKING, MovementState.WAITING)
_NEVER_TAKEN = (MovementState.REFUSED, MovementState.GIVEN_UP)
_LACKED = (FindingKind.IN_OUTBOX, FindingKind.OTHER_DAY)
Span = tuple[datetime, datetime]


class Comparison:
    """It may bring forward the `until` of a period that is not over."""

    def __init__(self, origin: Reconciliation, lines: Sequence[WalletLine]) -> None:
        self.findings: list[Finding] = []
        self.notes: list[str] = []
        self._origin, self._counts = origin, Counter[str]()
        self._ours = Movement.objects.filter(operator__code=origin.operator_id)
        self._listed: dict[UUID, int] = {}
        self._taken_in_vain: set[UUID] = set()
        self._rollbacks: list[tuple[Any, WalletLine]] = []  # judged once all bets are known
        self._latest = origin.since
        for batch in chunked(lines, _BATCH):
            self._compare(batch)
        taken = self._taken(movement.bet_id for movement, _ in self._rollbacks)
        for movement, line in self._rollbacks:
            self._judge(movement, line, undoes_nothing=movement.bet_id not in taken)
        self._stop_where_the_file_does()
        for movements in chunked(self._unlisted(), _BATCH):
            self._account_for(movements)
        self._note()

    @property
    def counts(self) -> dict[str, int]:
        return {name: self._counts[name] for name in ("matched", *FindingKind.values)}

    def _compare(self, lines: Sequence[WalletLine]) -> None:
        named = self._ours.filter(id__in=filter(None, (as_uuid(one.reference) for one in lines)))
        ours = {str(one.id): one for one in named.values_list(*_FIELDS, named=True)}
        for line in lines:
            if (movement := ours.get(line.reference)) is None:
                self._find(FindingKind.ONLY_THEIRS, None, line, "We never sent this.")
            elif (first := self._listed.setdefault(movement.id, line.row)) != line.row:
                detail = f"Row {first} has it too, so it may have been carried out twice."
                self._find(FindingKind.ONLY_THEIRS, movement, line, detail)
            else:
                self._latest = max(self._latest, movement.created_at)
                if _may_undo_nothing(movement):
                    self._rollbacks.append((movement, line))
                else:
                    self._judge(movement, line)

    def _judge(self, movement: Any, line: WalletLine, *, undoes_nothing: bool = False) -> None:
        if differences := list(_differences(movement, line, undoes_nothing=undoes_nothing)):
            detail = f"They differ in {' and '.join(differences)}."
            self._find(FindingKind.DIFFERENT, movement, line, detail)
        elif movement.state == MovementState.REFUSED:
            detail = f"The wallet answered {movement.outcome}, so nothing was staked."
            self._find(FindingKind.DIFFERENT, movement, line, detail)
        elif movement.state == MovementState.SETTLED:
            detail = "It was settled outside the wallet too, so it may have been paid twice."
            self._find(FindingKind.DIFFERENT, movement, line, detail)
        elif movement.state == MovementState.GIVEN_UP:
            self._find(FindingKind.GIVEN_UP, movement, line, "Its rollback must give it back.")
            self._taken_in_vain.add(movement.id)
        else:
            self._counts["matched"] += 1

    def _stop_where_the_file_does(self) -> None:
        if self._origin.until > self._origin.uploaded_at:
            self._origin.until = min(self._latest, self._origin.until)
            self.notes.append("The day is not over, so the file counts up to its last movement.")

    def _unlisted(self) -> Iterator[Any]:
        """Each that the wallet may have carried out in the period, and the file does not have."""
        since = self._origin.since - CLOCKS_DIFFER_BY
        then = (
            Q(created_at__gte=since - SLOW_AFTER)
            | Q(SLOW, ended_at__gte=since)
            | Q(state__in=_UNDER_WAY)
        )
        rows = self._ours.filter(then, created_at__lt=self._origin.until + CLOCKS_DIFFER_BY)
        rows = rows.exclude(ended_at__lt=since).exclude(state__in=_NEVER_TAKEN)
        for one in rows.order_by("id").values_list(*_FIELDS, named=True).iterator(_BATCH):
            if one.id not in self._listed:
                yield one

    def _account_for(self, movements: Sequence[Any]) -> None:
        lacking = defaultdict[Any, list[Span]](list)
        earlier = self._earlier(_LACKED, (one.id for one in movements))
        for id, since, until in earlier.values_list(
            "movement_id", "reconciliation__since", "reconciliation__until"
        ):
            lacking[id].append((since, until))
        taken = self._taken(one.bet_id for one in movements if _may_undo_nothing(one))
        period = self._origin.since, self._origin.until
        for one in movements:
            if one.state in _UNDER_WAY:
                self._find(FindingKind.IN_OUTBOX, one, None, "The wallet has yet to accept it.")
            elif one.state == MovementState.SETTLED:
                self._find(FindingKind.SETTLED, one, None, one.outcome)
            elif not one.amount or (_may_undo_nothing(one) and one.bet_id not in taken):
                self._counts["idle"] += 1
            elif _is_covered(one, [period, *lacking[one.id]]):
                others = " Nor do the files of the days around it." * bool(lacking[one.id])
                detail = f"The wallet accepted it, and its file does not have it.{others}"
                self._find(FindingKind.ONLY_OURS, one, None, detail)
            else:
                detail = "It is a break if that file lacks it too."
                self._find(FindingKind.OTHER_DAY, one, None, detail)

    def _taken(self, bets: Iterable[UUID]) -> set[Any]:
        """Those of these given-up bets that this file or another shows the wallet to have taken."""
        earlier = self._earlier([FindingKind.GIVEN_UP], bets)
        return self._taken_in_vain | set(earlier.values_list("movement_id", flat=True))

    def _earlier(self, kinds: Sequence[str], ids: Iterable[UUID]) -> QuerySet[Finding]:
        """Of other periods' files. A later file of a period takes the place of an earlier one."""
        later = Reconciliation.objects.filter(
            operator__code=self._origin.operator_id,
            since=OuterRef("reconciliation__since"),
            compared_at__gt=OuterRef("reconciliation__compared_at"),
        )
        found = Finding.objects.filter(~Exists(later), kind__in=kinds, movement_id__in=list(ids))
        return found.exclude(reconciliation__since=self._origin.since)

    def _find(self, kind: FindingKind, movement: Any, line: WalletLine | None, detail: str) -> None:
        self._counts[kind] += 1
        money = movement and format_money(movement.amount, movement.currency)
        self.findings.append(
            Finding(
                reconciliation=self._origin,
                kind=kind,
                reference=line.reference if line else str(movement.id),
                movement_id=movement and movement.id,
                row=line.row if line else None,
                ours=f"{movement.kind} of {money}" if movement else "",
                theirs=str(line or ""),
                detail=detail,
            )
        )

    def _note(self) -> None:
        if idle := self._counts["idle"]:
            self.notes.append(f"Movements that moved no money, and are not in the file: {idle:,}.")
        if self._counts[FindingKind.DIFFERENT] > self._counts["matched"]:
            self.notes.append("Most lines differ. Check the unit that the amounts were read in.")


def _may_undo_nothing(movement: Any) -> bool:
    """True of the rollback of a bet that was given up, which the wallet may never have taken."""
    return bool(movement.kind == MovementKind.ROLLBACK and not movement.is_held)


def _differences(movement: Any, line: WalletLine, *, undoes_nothing: bool) -> Iterator[str]:
    if line.kind != movement.kind:
        yield "kind"
    if line.currency not in (None, movement.currency):
        yield "currency"
    amounts = [None, in_their_units(movement.amount, movement.currency), *[0] * undoes_nothing]
    if line.amount not in amounts:
        yield "amount"


def _is_covered(movement: Any, spans: list[Span]) -> bool:
    reached = movement.created_at - CLOCKS_DIFFER_BY
    for since, until in sorted(spans):
        if since <= reached:
            reached = max(reached, until)
    return bool(reached > movement.ended_at + CLOCKS_DIFFER_BY)
