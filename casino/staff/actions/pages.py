"""Each action's admin page and button."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from django.apps import apps
from django.contrib import messages
from django.db.models import Model
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.module_loading import autodiscover_modules
from django.views.decorators.debug import sensitive_post_parameters

from casino.adminkit.pages import Done, FormPage, admin_page, digest
from casino.adminkit.record_forms import RecordForm
from casino.adminkit.rule_fields import in_form_words
from casino.staff.actions.declaration import ACTIONS, Action
from games.core.refusals import Rejection


@method_decorator(sensitive_post_parameters(), name="dispatch")
class ActionPage(FormPage):
    """Subclass it for a page that is more than the form, and give the action `page=None`."""

    action: ClassVar[Action]
    # The context of the page with the action's secret, if this request is the one that made it.
    revealed: dict[str, Any] | None = None

    def __init_subclass__(cls) -> None:
        cls.title, cls.dangerous = cls.action.title, cls.action.dangerous
        cls.submit_label = cls.action.submit or cls.action.title

    @cached_property
    def record(self) -> Any:
        return self.action.resource.find(self.kwargs["id"]) if self.action.of_record else None

    def has_permission(self) -> bool:
        return self.action.allows(self.request.user)

    def get_template_names(self) -> list[str]:
        usual = self.action.resource.template if self.record else self.template_name
        return [self.action.template or usual]

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return self.action.resource.crumbs(self.record)

    def get_form(self, form_class: Any = None) -> RecordForm:
        action, about = self.action, (self.record, self.request.user)
        offers = {**action.resource.choices, **action.choices} if self.record else action.choices
        return RecordForm(
            action.form or action.takes,
            choices={name: offer(*about) for name, offer in offers.items()},
            currency=getattr(self.record, "currency", ""),
            **self.get_form_kwargs() | {"initial": action.initial(*about)},
        )

    def get_state(self) -> object:
        return self.action.state_of(self.record)

    def get_subject(self) -> str:
        return str(self.record or super().get_subject())

    def refuse_stale(self, form: RecordForm) -> None:
        resource = self.action.resource
        if self.record and resource.lock:
            resource.lock(self.record)
            self.record = resource.find(self.record.pk)
        if form.sends_only_changes:
            form.refuse_overwriting()
        else:
            super().refuse_stale(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        action, resource, record = self.action, self.action.resource, self.record
        self.intro = action.intro(record) if callable(action.intro) else action.intro
        about = {resource.name: record, **resource.context(record)} if record else {}
        return super().get_context_data(**about | action.context(record) | kwargs)

    def form_invalid(self, form: Any) -> HttpResponse:
        del self.record  # so that the page shows it as it is
        return super().form_invalid(form)

    def transact(self, work: Callable[[], bytes]) -> bytes:
        def attempt() -> bytes:
            self.revealed = None  # the secret of an attempt that was undone opens nothing
            return work()

        return super().transact(attempt)

    def perform(self, form: RecordForm) -> Done:
        action, resource, record = self.action, self.action.resource, self.record
        try:
            result = action.carry_out(record, form.record(), self.request.user)
        except Rejection as rejection:
            currency = form.cleaned_data.get("currency") or getattr(record, "currency", "")
            raise in_form_words(rejection, form, currency) from None
        shown = record or (result if isinstance(result, action.model) else None)
        back = resource.crumbs(shown)[-1][1]
        if action.secret:
            self.revealed = action.secret.context(record, result)
            return Done(action.secret.missed, back, messages.WARNING)
        if callable(action.done):
            told = action.done(record, result)
        else:
            told = action.done.format(record=record, result=result)
        return told if isinstance(told, Done) else Done(told, back)

    def respond(self, done: Done) -> HttpResponse:
        if not (self.action.secret and self.revealed):
            return super().respond(done)
        context = self.get_context_data(done_url=done.url, **self.revealed)
        return render(self.request, self.action.secret.template, context)


class Button(NamedTuple):
    action: Action
    url: str
    is_primary: bool
    state: str


def add_pages() -> None:
    autodiscover_modules("actions")
    for action in ACTIONS:
        if action.page is not None:
            page = type("Page", (ActionPage,), {"action": action})
            parts = (action.resource.page, "<uuid:id>" * action.of_record, _slug(action))
            admin_page(f"{'/'.join(filter(None, parts))}/", name=_url_name(action))(page)


def url_of(action: Action, record: Any = None) -> str:
    return reverse(f"admin:{_url_name(action)}", args=[record.pk] if action.of_record else [])


def buttons(about: Model | str, user: Any) -> list[Button]:
    """Of a record, or of the list of a model such as "players.Player", that the user can press."""
    record: Any = None if isinstance(about, str) else about
    model = apps.get_model(about) if isinstance(about, str) else type(about)
    own = (one for one in ACTIONS if (one.model, one.of_record) == (model, record is not None))
    offered = [one for one in own if one.page is not None and one.allows(user)]
    shown = [one for one in offered if (one.is_open if record else one.open_when)(record, user)]
    leading = [one for one in shown if (one.leads(record) if callable(one.leads) else one.leads)]
    return [
        Button(one, url_of(one, record), [one] == leading[:1], digest(one.state_of(record)))
        for one in dict.fromkeys([*leading, *shown])
    ]


def _slug(action: Action) -> str:
    return action.page or action.name or ("" if action.of_record else "add")


def _url_name(action: Action) -> str:
    return f"{action.resource.name}_{_slug(action).replace('-', '_')}".rstrip("_")
