"""Links between records, each only for a reader who may follow it."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.db.models import Model
from django.urls import reverse
from django.utils.html import conditional_escape

from casino.players.models import Player
from casino.staff.admin.links import record_link
from casino.tables.models import Deal, Match, Table


class References:
    def __init__(self, user: Any) -> None:
        self._user = user

    def may_view(self, model: type[Model]) -> bool:
        return self._user.has_perm(f"{model._meta.app_label}.view_{model._meta.model_name}")

    def to(self, model: type[Model], id: object, label: object) -> str:
        """The label alone, for a reader who may not see the record."""
        return conditional_escape(record_link(self._user, model._meta.label_lower, id, label))

    def player(self, id: object, name: str) -> str:
        return self.to(Player, id, name)

    def table(self, table: Table) -> str:
        return self.to(Table, table.id, table.name)

    def play(self, deal_id: object, match_id: object) -> list[tuple[str, str]]:
        """Labelled links to whichever of the two there is."""
        ids = ((Deal, deal_id), (Match, match_id))
        return [(model.__name__, self.to(model, id, id)) for model, id in ids if id]

    def lists(self, *models: type[Model], **narrowed_to: object) -> list[tuple[str, str]]:
        """The title and address of each of these lists that the reader may see."""
        return [
            (str(model._meta.verbose_name_plural).capitalize(), list_url(model, **narrowed_to))
            for model in models
            if self.may_view(model)
        ]


def page_url(model: type[Model], id: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[id])


def list_url(model: type[Model], **narrowed_to: object) -> str:
    url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    return f"{url}?{urlencode(narrowed_to)}" if narrowed_to else url


def as_uuid(text: object) -> UUID | None:
    try:
        return UUID(str(text))
    except ValueError:
        return None
