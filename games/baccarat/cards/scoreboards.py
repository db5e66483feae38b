"""The five scoreboards of a shoe. Columns and rows count from 0, from the top left."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from games.baccarat.cards.tableau import Winner
from games.baccarat.results import Result

ROWS = 6

_WINNERS = {winner[0].upper(): winner for winner in Winner}


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"


class Bead(Struct, frozen=True):
    """One deal. `total` is the winning one."""

    column: int
    row: int
    winner: Winner
    total: int
    natural: bool
    player_pair: bool
    banker_pair: bool


class BigRoadCell(Bead, frozen=True):
    ties: int


class Mark(Struct, frozen=True):
    column: int
    row: int
    colour: Colour


class BeadPlate(Struct, frozen=True):
    sequence: tuple[Winner, ...]
    cells: tuple[Bead, ...]


class BigRoad(Struct, frozen=True):
    """`sequence` leaves out ties. Until a hand wins, they have one cell, whose winner is tie."""

    sequence: tuple[Winner, ...]
    cells: tuple[BigRoadCell, ...]


class DerivedRoad(Struct, frozen=True):
    sequence: tuple[Colour, ...]
    cells: tuple[Mark, ...]


class Scoreboards(Struct, frozen=True):
    bead_plate: BeadPlate
    big_road: BigRoad
    big_eye_boy: DerivedRoad
    small_road: DerivedRoad
    cockroach_pig: DerivedRoad


def bead_code(result: Result) -> str:
    """A deal in a few letters, for the snapshot: "B9np" is Banker's natural 9, Player paired."""
    flags = "n" * result.natural + "p" * result.player.pair + "b" * result.banker.pair
    return f"{result.winner[0].upper()}{max(result.player.total, result.banker.total)}{flags}"


@lru_cache(maxsize=512)
def scoreboards(bead_codes: tuple[str, ...]) -> Scoreboards:
    beads = tuple(_bead(index, code) for index, code in enumerate(bead_codes))
    big_road = _big_road(beads)
    depths = _depths(big_road.sequence)
    return Scoreboards(
        BeadPlate(tuple(bead.winner for bead in beads), beads),
        big_road,
        big_eye_boy=_derived_road(depths, 1),
        small_road=_derived_road(depths, 2),
        cockroach_pig=_derived_road(depths, 3),
    )


def _bead(index: int, code: str) -> Bead:
    column, row = divmod(index, ROWS)
    return Bead(column, row, _WINNERS[code[0]], int(code[1]), "n" in code, "p" in code, "b" in code)


def _big_road(beads: Sequence[Bead]) -> BigRoad:
    wins = [bead for bead in beads if bead.winner is not Winner.TIE]
    if beads and not wins:
        alone = BigRoadCell(0, 0, Winner.TIE, beads[0].total, False, False, False, len(beads))
        return BigRoad((), (alone,))
    ties = [0] * len(wins)
    wins_so_far = 0
    for bead in beads:
        if bead.winner is not Winner.TIE:
            wins_so_far += 1
        else:
            ties[max(wins_so_far - 1, 0)] += 1
    sequence = tuple(win.winner for win in wins)
    cells = (
        BigRoadCell(*at, win.winner, win.total, win.natural, win.player_pair, win.banker_pair, tied)
        for at, win, tied in zip(_lay_out(sequence), wins, ties, strict=True)
    )
    return BigRoad(sequence, tuple(cells))


def _derived_road(depths: Sequence[int], back: int) -> DerivedRoad:
    sequence = tuple(_colours(depths, back))
    cells = (Mark(*at, colour) for at, colour in zip(_lay_out(sequence), sequence, strict=True))
    return DerivedRoad(sequence, tuple(cells))


def _colours(depths: Sequence[int], back: int) -> Iterator[Colour]:
    for column in range(back, len(depths)):
        if column > back:
            ended = column - 1
            yield Colour.RED if depths[ended] == depths[ended - back] else Colour.BLUE
        for step in range(1, depths[column]):
            yield Colour.BLUE if step == depths[column - back] else Colour.RED


def _depths(sequence: Sequence[str]) -> list[int]:
    return [len(list(streak)) for _, streak in groupby(sequence)]


def _lay_out(sequence: Sequence[str]) -> Iterator[tuple[int, int]]:
    """A streak runs down, until the last row or a taken cell turns it right for good."""
    taken: set[tuple[int, int]] = set()
    start = 0
    for depth in _depths(sequence):
        while (start, 0) in taken:
            start += 1
        column, row = start, 0
        for _ in range(depth):
            taken.add((column, row))
            yield column, row
            if column == start and row + 1 < ROWS and (column, row + 1) not in taken:
                row += 1
            else:
                column += 1
