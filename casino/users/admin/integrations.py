"""Issuing and revoking integration tokens."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from casino.adminkit.forms import Form
from casino.adminkit.pages import Done, FormPage, Page, admin_page
from casino.users import integrations
from casino.users.admin.forms import ReasonForm
from casino.users.models import Token
from casino.users.scopes import SCOPES, within_reach_of

ENDED_SHOWN = 50


@admin_page("access/tokens/", name="users_token_changelist")
class TokenList(Page):
    permission_required = "users.view_token"
    title = "Integration tokens"
    template_name = "access/token_list.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        tokens = Token.objects.of_integrations().select_related("user").order_by("-created_at")
        ended = tokens.exclude(pk__in=tokens.live())[:ENDED_SHOWN]
        rows = [
            (token, [SCOPES[key].label for key in token.scopes or () if key in SCOPES], live)
            for live, some in [(True, tokens.live()), (False, ended)]
            for token in some
        ]
        return super().get_context_data(rows=rows, **kwargs)


class TokenPage(FormPage):
    request: Any
    permission_required = "users.issue_token"

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return [("Integration tokens", reverse("admin:users_token_changelist"))]


class TokenForm(Form):
    name = forms.CharField(max_length=100, help_text="The system that will use it.")
    scopes = forms.MultipleChoiceField(
        label="It may",
        widget=forms.CheckboxSelectMultiple,
        help_text="You can pass on only what your own roles allow.",
    )
    days = forms.IntegerField(
        label="Days until it expires", min_value=1, max_value=integrations.MAX_DAYS, initial=90
    )


@admin_page("access/tokens/add/", name="users_token_add")
class IssueToken(TokenPage):
    title = "Issue a token"
    intro = "The token acts in your name, and the logs will say so."
    template_name = "access/token_form.html"
    form_class = TokenForm
    submit_label = "Issue"
    issued: tuple[Token, str] | None = None

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        reach = within_reach_of(self.request.user)
        form.fields["scopes"].choices = [(key, scope.label) for key, scope in reach.items()]
        return form

    def perform(self, form: Form) -> Done:
        self.issued = integrations.issue(**form.cleaned_data, by=self.request.user)
        return Done("", self.get_cancel_url())

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """The secret is in this one response, and nowhere else. A resent form gets the list."""
        response = super().post(request, *args, **kwargs)
        if self.issued is None:
            return response
        token, secret = self.issued
        context = self.get_context_data(token=token, secret=secret)
        return render(request, "access/token_issued.html", context)


@admin_page("access/tokens/<uuid:id>/revoke/", name="revoke_token")
class RevokeToken(TokenPage):
    intro = "Whatever uses this token stops working at once. This cannot be undone."
    form_class = ReasonForm
    submit_label = "Revoke"
    dangerous = True

    @cached_property
    def token(self) -> Token:
        return get_object_or_404(Token.objects.of_integrations(), pk=self.kwargs["id"])

    def get_title(self) -> str:
        return f"Revoke {self.token}"

    def perform(self, form: Form) -> Done:
        integrations.revoke(token=self.token, by=self.request.user, **form.cleaned_data)
        return Done(f"{self.token} is revoked.", self.get_cancel_url())
