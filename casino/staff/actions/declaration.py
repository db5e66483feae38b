"""The declaration of one action."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from django.db.models import Model
from msgspec import UNSET, Struct
from msgspec.structs import asdict

from casino.adminkit.pages import Done
from casino.adminkit.record_forms import Offer
from casino.api.formats import Presenter
from casino.staff.actions.resources import RESOURCES, Resource

ACTIONS: list["Action"] = []


class RetryKey(Enum):
    """What a route does with an Idempotency-Key. A form always has one of its own."""

    OPTIONAL = auto()
    REQUIRED = auto()
    IGNORED = auto()  # where the key or the stored answer would hold what must not be kept


class Nothing(Struct, frozen=True):
    pass


@dataclass(frozen=True, kw_only=True)
class Secret:
    """What an action shows once. It is in that one response, and in no stored answer or message."""

    # The page that shows it, which extends staff/secret.html.
    template: str
    # What that page needs, made of the record and of what `run` returned. It has a "secret".
    context: Callable[[Any, Any], dict[str, Any]]
    # What a form that is sent again is told instead.
    missed: str
    # For a route: makes the answer that is sent of the one that is stored.
    answer: Callable[[Any], Any] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Action:
    """Making one registers it. It calls `run(record, by=user, **fields)` in one transaction.

    `run` holds every rule, and raises a Rejection to refuse. A hidden button guards nothing.
    """

    # A model, or a resource of it that has other records or addresses than its usual one.
    on: type[Model] | Resource
    # The end of its route and of its page's address.
    name: str
    title: str
    # Any one of several is enough.
    permission: str | tuple[str, ...]
    run: Callable[..., Any]
    # Its request's body, and its form.
    takes: type[Struct] = Nothing
    # False for one that is about no record yet, such as adding one: `run` then gets none.
    of_record: bool = True
    # True to refuse integration tokens, whatever their scopes.
    in_person: bool = False
    secret: Secret | None = None

    # The route, if not the resource's with `name` after it. None for no route.
    # It names its record by <uuid:id>, or by <str:code>.
    route: str | None = ""
    summary: str = ""
    description: str = ""
    # Makes the answer of what `run` returned. Without it, the resource's answer is given.
    # It gets the `request` too, if it has a parameter of that name.
    answer: Presenter | None = None
    status: int = 200
    key: RetryKey = RetryKey.OPTIONAL
    # Narrower bodies that the schema names too.
    also_takes: tuple[type[Struct], ...] = ()
    # The body that the schema names in place of `takes`, where `run` reads a part for itself.
    described_as: type[Struct] | None = None
    operation_id: str | None = None

    # The end of the page's address, if not `name`. None for no page and no button.
    page: str | None = ""
    # Whether a record shows the button. Those that `lead` come first, and the first stands out.
    open_when: Callable[[Any, Any], object] = lambda record, user: True
    leads: Callable[[Any], object] | bool = False
    # True for a button that acts at once, where there is nothing to fill in or to read.
    one_click: bool = False
    # True if it rests on what the record's own page showed: the form is stale from then on.
    rests_on_page: bool = False
    # For one of no record: what must not have changed between opening its form and sending it.
    state: Callable[[], object] = lambda: None
    dangerous: bool = False
    intro: Callable[[Any], str] | str = ""
    submit: str = ""
    # The form's record, where staff are asked for less, or more strictly, than `takes` asks.
    form: type[Struct] | None = None
    choices: Mapping[str, Offer] = field(default_factory=dict)
    initial: Callable[[Any, Any], dict[str, Any]] = lambda record, user: {}
    template: str = ""
    context: Callable[[Any], dict[str, Any]] = lambda record: {}
    # What the user is told: a text with {record} and {result} in it, or a function of the two.
    done: Callable[[Any, Any], str | Done] | str = "Done."

    def __post_init__(self) -> None:
        ACTIONS.append(self)

    @property
    def resource(self) -> Resource:
        return self.on if isinstance(self.on, Resource) else RESOURCES[self.on]

    @property
    def model(self) -> type[Model]:
        return self.resource.records.model

    def allows(self, user: Any) -> bool:
        wanted = (self.permission,) if isinstance(self.permission, str) else self.permission
        return any(map(user.has_perm, wanted))

    def is_open(self, record: Any, user: Any) -> bool:
        return bool(self.resource.open_when(record) and self.open_when(record, user))

    def state_of(self, record: Any) -> object:
        return self.resource.state(record) if self.of_record else self.state()

    def carry_out(self, record: Any, given: Struct, by: Any) -> Any:
        fields = {name: value for name, value in asdict(given).items() if value is not UNSET}
        if not self.of_record:
            return self.run(by=by, **fields)
        if keyword := self.resource.passed_as:
            return self.run(by=by, **{keyword: record}, **fields)
        return self.run(record.pk, by=by, **fields)
