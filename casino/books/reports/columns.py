"""What a report's columns hold, and where their cells lead."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import Enum, auto
from typing import Any
from uuid import UUID

Row = dict[str, Any]


class ColumnType(Enum):
    TEXT = auto()
    TERM = auto()  # one of our own words, such as stake_returned
    ID = auto()
    COUNT = auto()
    MONEY = auto()  # minor units of the row's currency
    SHARE = auto()  # 1 is 100%
    MOMENT = auto()
    DAY = auto()


TYPES: dict[ColumnType, Any] = {
    ColumnType.TEXT: str,
    ColumnType.TERM: str,
    ColumnType.ID: UUID,
    ColumnType.COUNT: int,
    ColumnType.MONEY: int,
    ColumnType.SHARE: float,
    ColumnType.MOMENT: datetime,
    ColumnType.DAY: date,
}


class Span(Enum):
    """Which entries a figure covers, given the period of its row."""

    DURING = auto()
    BEFORE = auto()
    THROUGH = auto()


@dataclass(frozen=True)
class Drill:
    """The report behind a cell: this report's filters, narrowed to the row, plus `fixed`."""

    report: str
    fixed: Mapping[str, str] = field(default_factory=dict)
    span: Span = Span.DURING


@dataclass(frozen=True)
class Subject:
    """The admin page of the thing that a cell names. `column` holds its id."""

    model: str
    column: str


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    kind: ColumnType = ColumnType.TEXT
    nullable: bool = False
    on_page: bool = True
    summed: bool = False
    derive: Callable[[Row], Any] | None = None  # from the other cells of a row or a total
    drill: Drill | None = None
    subject: Subject | None = None
    under: str = ""  # on a page, the earlier column whose cell it shares
    mailed: bool = False  # for TEXT, which a mailed file leaves out unless it is about no player

    @property
    def type(self) -> Any:
        return TYPES[self.kind] | None if self.nullable else TYPES[self.kind]

    @property
    def totalled(self) -> bool:
        return self.summed or self.derive is not None

    @property
    def numeric(self) -> bool:
        return self.kind in (ColumnType.COUNT, ColumnType.MONEY, ColumnType.SHARE)


def figure(name: str, label: str, *, entries: str = "", span: Span = Span.DURING) -> Column:
    """A sum of ledger entries: those of the figure with the column's name, or with `entries`."""
    drill = Drill("journal", {"figure": entries or name}, span)
    return Column(name, label, ColumnType.MONEY, summed=True, drill=drill)


def of_tests(entries: str, label: str, span: Span = Span.DURING) -> Column:
    """What test accounts would add to a figure, which leaves them out."""
    drill = Drill("journal", {"figure": entries, "money": "test"}, span)
    return Column(f"test_{entries}", label, ColumnType.MONEY, summed=True, drill=drill)


def balance(name: str, entries: str, span: Span) -> Column:
    """Where an account stood. Balances of different days make no total."""
    return replace(figure(name, name.capitalize(), entries=entries, span=span), summed=False)


def identity(name: str, *, nullable: bool = False) -> Column:
    """An id for programs and spreadsheets. Pages link to the thing instead."""
    label = name.replace("_", " ").capitalize()
    return Column(name, label, ColumnType.ID, nullable=nullable, on_page=False)


def reference(name: str, model: str) -> Column:
    column = f"{name}_id"
    return Column(
        column, name.capitalize(), ColumnType.ID, nullable=True, subject=Subject(model, column)
    )


CURRENCY = Column("currency", "Currency", mailed=True)
TIME = Column("at", "Time", ColumnType.MOMENT)
TABLE = Column("table", "Table", subject=Subject("tables_table", "table_id"), mailed=True)
PLAYER = Column("player", "Player", subject=Subject("players_player", "player_id"))
DEAL = reference("deal", "tables_deal")
MATCH = reference("match", "tables_match")
