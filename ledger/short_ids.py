"""Ids and references as pages print them, and the way back from one to its row."""

from typing import Any

from django.db.models import CharField, Func, Value
from django.db.models.lookups import Exact

SHORT_ID_LENGTH = 8


def short_id(id: object) -> str:
    """Ids begin with the time, so it is their ends that tell them apart."""
    return str(id)[-SHORT_ID_LENGTH:]


class Brief(Func):
    """An id's short form, or other text in lower case: what people quote, for an index to hold."""

    arity = 1
    output_field = CharField()

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> Any:
        operand, parameters = compiler.compile(self.get_source_expressions()[0])
        text = f"({operand})::text"
        return (
            f"""lower(CASE WHEN {text} LIKE '________-____-____-____-____________'
                THEN right({text}, {SHORT_ID_LENGTH}) ELSE left({text}, 200) END)""",
            [*parameters] * 3,
        )


def quoted_as(field: str, text: str) -> Exact:
    """The condition that an index on `Brief(field)` serves. Whole ids that end alike meet it."""
    return Exact(Brief(field), Brief(Value(text)))
