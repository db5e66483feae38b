"""What all the actions on one model share: its addresses, its answer and its pages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404

from casino.adminkit.pages import Parent
from casino.adminkit.record_forms import Offer
from casino.adminkit.references import list_crumb, page_url
from casino.api.formats import Presenter

Crumb = tuple[str, str]

RESOURCES: dict[type[Model], "Resource"] = {}


def own_fields(record: Model) -> object:
    return [getattr(record, one.attname) for one in record._meta.concrete_fields]


@dataclass(frozen=True, kw_only=True)
class Resource:
    """The first one made for a model is its usual one. Declare it before the model's actions."""

    # All that may be acted on.
    records: QuerySet
    # In the names of its admin addresses, such as "admin:player_suspend".
    name: str
    # Where its routes begin under /api/v1/, and its pages under /admin/.
    route: str
    page: str
    # The keyword by which a function takes a record. Without one, it takes the id, first.
    passed_as: str = ""
    # True if each record has an `operator`. An operator's token then reaches its own, and no other.
    has_operator: bool = False
    # An action's usual answer.
    answer: Presenter | None = None
    # Whether a record has any button at all.
    open_when: Callable[[Any], object] = lambda record: True
    # What must not have changed between opening a form and sending it.
    state: Callable[[Any], object] = own_fields
    # Takes the lock under which that changes, where even a change at the last instant matters.
    lock: Callable[[Any], object] | None = None
    # A form's template, and what that needs beside the record, which it knows by `name`.
    template: str = "adminkit/form.html"
    context: Callable[[Any], dict[str, Any]] = lambda record: {}
    # By field, what any of its forms offers for a record and a user.
    choices: Mapping[str, Offer] = field(default_factory=dict)
    # The page above a record's, and the record's own, where they are not its model's in the admin.
    parent: Parent | None = None
    url: Callable[[Any], str] | None = None

    def __post_init__(self) -> None:
        RESOURCES.setdefault(self.records.model, self)

    def find(self, id: object) -> Any:
        return get_object_or_404(self.records, pk=id)

    def reached_by(self, user: Any) -> QuerySet:
        is_kept = self.has_operator and user.operator
        return self.records.filter(operator=user.operator) if is_kept else self.records

    def find_for(self, user: Any, id: object) -> Any:
        return get_object_or_404(self.reached_by(user), pk=id)

    def url_of(self, record: Any) -> str:
        return self.url(record) if self.url else page_url(self.records.model, record.pk)

    def crumbs(self, record: Any) -> list[Crumb]:
        above = self.parent.crumb if self.parent else list_crumb(self.records.model)
        return [above, (str(record), self.url_of(record))] if record else [above]
