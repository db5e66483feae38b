"""Links between records, each only for a reader who may follow it."""

from typing import Any
from urllib.parse import urlencode

from django.db.models import Model
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html


class References:
    def __init__(self, user: Any) -> None:
        self._user = user

    def may_view(self, model: type[Model]) -> bool:
        return self._user.has_perm(permission_to_view(model))

    def url(self, model: type[Model], id: object) -> str:
        """Empty if the page is not for this reader, or there is none."""
        try:
            return page_url(model, id) if id and self.may_view(model) else ""
        except NoReverseMatch:
            return ""

    def to(self, model: type[Model], id: object, label: object) -> str:
        """The label alone, for a reader who may not see the record."""
        if url := self.url(model, id):
            return format_html('<a class="link" href="{}">{}</a>', url, label)
        return format_html("{}", label)

    def record(self, record: Model) -> str:
        return self.to(type(record), record.pk, str(record))

    def lists(self, *models: type[Model], **narrowed_to: object) -> list[tuple[str, str]]:
        """The title and address of each of these lists that the reader may see."""
        return [list_crumb(model, **narrowed_to) for model in models if self.may_view(model)]


def permission_to_view(model: type[Model]) -> str:
    """A model with no permission of its own names the one that it is `seen_with`."""
    return getattr(model, "seen_with", f"{model._meta.app_label}.view_{model._meta.model_name}")


def page_url(model: type[Model], id: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[id])


def list_url(model: type[Model], **narrowed_to: object) -> str:
    url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    return f"{url}?{urlencode(narrowed_to)}" if narrowed_to else url


def list_crumb(model: type[Model], **narrowed_to: object) -> tuple[str, str]:
    return str(model._meta.verbose_name_plural).capitalize(), list_url(model, **narrowed_to)
