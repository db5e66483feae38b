"""The admin site, with a second factor in front of every page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import auth
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django_otp import DEVICE_ID_SESSION_KEY
from unfold.sites import UnfoldAdminSite

from casino.users import authenticators, lockouts, sign_in, throttling
from casino.users.access_log import note

View = Callable[..., HttpResponse]

OPEN_BEFORE_ENROLMENT = {"authenticator", "logout"}


class CodeField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        keypad = forms.TextInput({"inputmode": "numeric", "autocomplete": "one-time-code"})
        super().__init__(max_length=16, widget=keypad, **kwargs)


class SignInForm(AuthenticationForm):
    otp = CodeField(
        label="Code",
        required=False,
        help_text="From your authenticator app. Leave it empty if you have not set one up yet.",
    )

    def clean(self) -> dict[str, Any]:
        request: Any = self.request
        if not self.errors:
            try:
                user, device = sign_in.to_admin(request, **self.cleaned_data)
            except lockouts.Denied as denial:
                self.add_error(denial.attr, denial.detail)
            else:
                # django-otp writes this into the session, once Django has signed the user in.
                user.otp_device = device
                self.user_cache = user
        return self.cleaned_data


class BackOffice(UnfoldAdminSite):
    login_form = SignInForm

    def admin_view(self, view: View, cacheable: bool = False) -> View:
        return _telling_of_lost_forms(super().admin_view(_behind_second_factor(view), cacheable))

    def get_urls(self) -> list[Any]:
        """Django's own password page would neither log the change nor revoke tokens."""
        urls = super().get_urls()
        return [url for url in urls if not str(url.pattern).startswith("password_change/")]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method != "GET" and (seconds := throttling.spend_anonymously(request)):
            page = render_to_string("429.html", {"seconds": seconds, "request": request})
            return HttpResponse(page, status=429, headers={"Retry-After": seconds})
        return super().login(request, extra_context)

    def logout(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        user: Any = request.user
        response = super().logout(request, extra_context)
        if not request.user.is_authenticated:
            note("signed_out", user, by=user, after={"of": "admin"})
        return response


def _telling_of_lost_forms(view: View) -> View:
    """The sign-in page says that a form which came after its session had ended did nothing."""

    @wraps(view)
    def telling(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        leads_to = response.get("Location") or ""
        if request.method == "POST" and leads_to.startswith(f"{reverse('admin:login')}?"):
            response["Location"] = f"{leads_to}&unsent=1"
        return response

    return telling


def _behind_second_factor(view: View) -> View:
    @wraps(view)
    def guarded(request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        device = authenticators.device_of(request.user)
        # The session began before its user enrolled, or with a device that has since gone.
        if request.session.get(DEVICE_ID_SESSION_KEY) != (device and device.persistent_id):
            auth.logout(request)
            return redirect_to_login(request.get_full_path())
        must_enrol = device is None and authenticators.is_required()
        if must_enrol and request.resolver_match.url_name not in OPEN_BEFORE_ENROLMENT:
            return redirect("admin:authenticator")
        request.user.otp_device = device
        return view(request, *args, **kwargs)

    return guarded
