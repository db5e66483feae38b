"""Columns that may hold a private text's token. The ORM reads the text in the token's place.

So do the `exact` and `icontains` filters, with no index. Other filters and raw SQL see the token,
which is what is sealed, and can open it with `ledger_opened(column)`.
"""

from typing import Any

from django.db import models
from django.db.models import lookups


class _Opening:
    def select_format(self, compiler: Any, sql: str, params: Any) -> tuple[str, Any]:
        return f"ledger_opened({sql})", params


class OpenedCharField(_Opening, models.CharField):
    pass


class OpenedTextField(_Opening, models.TextField):
    pass


class OpenedJSONField(_Opening, models.JSONField):
    """Opens an object's own values, and nothing nested."""


class _OnOpened(lookups.Lookup):
    def process_lhs(self, *args: Any, **kwargs: Any) -> tuple[str, Any]:
        sql, params = super().process_lhs(*args, **kwargs)
        return f"ledger_opened({sql})", params


@OpenedCharField.register_lookup
@OpenedTextField.register_lookup
class _Exact(lookups.Exact, _OnOpened):
    pass


@OpenedCharField.register_lookup
@OpenedTextField.register_lookup
class _IContains(lookups.IContains, _OnOpened):
    pass
