"""Query parameters that many lists share."""

from datetime import datetime
from typing import Annotated, Any, TypeVar

from django.db.models import Model, QuerySet
from msgspec import Meta, Struct

M = TypeVar("M", bound=Model)


class Period(Struct, frozen=True):
    since: Annotated[datetime, Meta(tz=True, description="At or after this time.")] | None = None
    until: Annotated[datetime, Meta(tz=True, description="Before this time.")] | None = None


def narrowed(rows: QuerySet[M], period: Period, time_field: str, **conditions: Any) -> QuerySet[M]:
    """The rows in the period that meet each condition that is not None."""
    conditions |= {f"{time_field}__gte": period.since, f"{time_field}__lt": period.until}
    return rows.filter(**{name: value for name, value in conditions.items() if value is not None})
