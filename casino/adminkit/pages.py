"""Admin pages that belong to no model, and forms that are safe to send twice, or late."""

import hashlib
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.contrib import admin, messages
from django.contrib.auth.mixins import PermissionRequiredMixin
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.views.generic import TemplateView
from django.views.generic.edit import FormMixin

from casino.api.idempotency import KeyReused, once
from games.core.refusals import Refused, Rejection
from ledger import sql

NONCE, STATE = "nonce", "state"


class Parent(NamedTuple):
    """The admin page above another, whose address takes no arguments."""

    title: str
    url_name: str

    @property
    def crumb(self) -> tuple[str, str]:
        return self.title, reverse(f"admin:{self.url_name}")


class Page(PermissionRequiredMixin, TemplateView):
    """Set `permission_required`, `title` and a `template_name` that extends adminkit/page.html."""

    title = ""
    parent: Parent | None = None
    permission_to_post = ""

    def get_permission_required(self) -> Sequence[str]:
        if self.permission_to_post and self.request.method == "POST":
            return [self.permission_to_post]
        return super().get_permission_required()

    def get_title(self) -> str:
        return self.title

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        """The label and address of each page above this one."""
        return [self.parent.crumb] if self.parent else []

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            **{
                **admin.site.each_context(self.request),
                "title": self.get_title(),
                "breadcrumbs": self.get_breadcrumbs(),
                **kwargs,
            }
        )


P = TypeVar("P", bound=type[Page])

_routes: list[tuple[str, str, type[Page]]] = []


def admin_page(route: str, *, name: str) -> Callable[[P], P]:
    """Serves a Page at /admin/<route> as "admin:<name>". Use it in an app's admin module."""

    def register(page: P) -> P:
        _routes.append((route, name, page))
        admin.site.extra_urls = _urls  # type: ignore[attr-defined]
        return page

    return register


def _urls() -> list[URLPattern]:
    return [
        path(route, admin.site.admin_view(page.as_view()), name=name)
        for route, name, page in _routes
    ]


class Done(msgspec.Struct, frozen=True):
    """What to tell the user, and where to go next. It is stored, so it holds no secret."""

    message: str
    url: str
    level: int = messages.SUCCESS


class InvalidForm(Exception):
    """Rolls back the claim on the nonce, so that the corrected form can use it."""


class FormPage(FormMixin, Page):
    """Set `form_class` and write `perform`. A second click gets the first click's answer.

    A form about something that can change also writes `get_state`.
    """

    template_name = "adminkit/form.html"
    intro = ""
    submit_label = "Save"
    dangerous = False
    # What is said to have changed, if the form is stale.
    subject_name = "This"

    def perform(self, form: Any) -> Done:
        """Makes the change. A Rejection undoes it and is shown on the form."""
        raise NotImplementedError

    def get_state(self) -> object:
        """What the form rests on, as it is now. If that has changed, sending it does nothing."""
        return None

    def get_subject(self) -> str:
        return self.subject_name

    def refuse_stale(self, form: Any) -> None:
        if (seen := self.request.POST.get(STATE)) and seen != digest(self.get_state()):
            raise Refused(
                "changed",
                f"{self.get_subject()} has changed since you opened this page, so nothing was "
                "done. Read it again, and send it if it still stands.",
            )

    def transact(self, work: Callable[[], bytes]) -> bytes:
        return sql.atomically(work)

    def get_cancel_url(self) -> str:
        return next((url for _, url in reversed(self.get_breadcrumbs())), "")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """A form that comes back shows things as they are, and so rests on that state."""
        linked = self.request.GET.get(STATE) if self.request.method == "GET" else None
        return super().get_context_data(
            nonce=secrets.token_urlsafe(),
            seen_state=linked or digest(self.get_state()),
            cancel_url=self.get_cancel_url(),
            **kwargs,
        )

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        try:
            done = self.submit(form)
        except InvalidForm:
            return self.form_invalid(form)
        except KeyReused:
            form.add_error(None, "This form was already sent once. Send it again to act again.")
            return self.form_invalid(form)
        except Rejection as rejection:
            show_rejection(form, rejection)
            return self.form_invalid(form)
        return self.respond(done)

    def respond(self, done: Done) -> HttpResponse:
        if done.message:
            messages.add_message(self.request, done.level, done.message)
        return redirect(done.url)

    def submit(self, form: Any) -> Done:
        # Validated under the nonce: the first click may have made the second one's data invalid.
        def change() -> Done:
            self.refuse_stale(form)
            if not form.is_valid():
                raise InvalidForm
            return self.perform(form)

        return msgspec.json.decode(self.only_once(change), type=Done)

    def only_once(self, change: Callable[[], Any], part: str = "") -> bytes:
        """One transaction. A form that needs several names each `part`."""
        sent = dict(self.request.POST.lists())
        sent.pop("csrfmiddlewaretoken", None)
        for name, files in self.request.FILES.lists():
            sent[name] = [f"{file} {file.size}" for file in files]
        nonce = self.request.POST.get(NONCE) or secrets.token_urlsafe()
        key, request = f"form:{nonce[:64]!a}{part}", [self.request.get_full_path(), sent]
        user: Any = self.request.user
        return self.transact(lambda: once(user_id=user.pk, key=key, request=request, change=change))


def digest(state: object) -> str:
    return "" if state is None else hashlib.sha256(repr(state).encode()).hexdigest()[:16]


@contextmanager
def telling_rejections(request: HttpRequest) -> Iterator[None]:
    """For a button that has no form: the next page says why it was turned down."""
    try:
        yield
    except Rejection as rejection:
        messages.error(request, rejection.detail)


def show_rejection(form: BaseForm, rejection: Rejection) -> None:
    """Beside the field that it names, if the form shows one; otherwise above the form."""
    attr = rejection.attr or ""
    name = attr if attr in form.fields else attr.rpartition(".")[2]
    shown = name in form.fields and not form[name].is_hidden
    form.add_error(name if shown else None, rejection.detail)
