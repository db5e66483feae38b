"""Tables' names. The API lets two tables share one, so staff read a label that is one table's."""

from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize
from uuid import UUID

from precis_i18n.unicode import UnicodeData

from casino.tables.models import Table
from games.core.refusals import Refused
from ledger import sql
from ledger.short_ids import short_id

_UNICODE = UnicodeData()


def labels() -> dict[UUID, str]:
    """Each fixed table's name, in order, with the end of its id if another's reads the same."""
    names = dict(Table.objects.fixed().order_by("name", "id").values_list("id", "name"))
    uses = Counter(map(as_read, names.values()))
    return {
        id: name if uses[as_read(name)] == 1 else f"{name} ({short_id(id)})"
        for id, name in names.items()
    }


def labelled(tables: Iterable[Table]) -> list[Table]:
    """Makes each table print as its label, with one query for them all."""
    tables = list(tables)
    found = labels() if tables else {}
    for table in tables:
        table.label = found.get(table.id, table.name)
    return tables


def claim(name: str, *, for_table: UUID | None = None) -> None:
    """Refuses another table's name, until the transaction ends. A closed one may open again."""
    sql.take_turn("table names")
    others = Table.objects.exclude(id=for_table) if for_table else Table.objects.all()
    for taken, status in others.values_list("name", "status"):
        if as_read(taken) == as_read(name):
            raise Refused(
                "name_taken",
                f"A table that is {status} is called {taken}. Choose another name, or rename it.",
                "name",
            )


def as_read(name: str) -> str:
    """The same for two names that differ only in capitals, spaces or what cannot be seen."""
    spaced = " ".join(name.replace("\N{BRAILLE PATTERN BLANK}", " ").split())
    visible = "".join(
        c for c in spaced if c.isprintable() and not _UNICODE.default_ignorable(ord(c))
    )
    return " ".join(normalize("NFKC", visible).casefold().split())
