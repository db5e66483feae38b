"""Pages on which any member of staff looks after their own sign-in."""

from base64 import b32encode
from collections.abc import Callable
from contextlib import suppress
from textwrap import wrap
from typing import Any

import django_otp
import segno
from django.contrib.auth import update_session_auth_hash
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters
from django_otp.plugins.otp_totp.models import TOTPDevice, default_key
from msgspec.structs import asdict

from casino.adminkit.forms import Form
from casino.adminkit.pages import Done, FormPage, admin_page
from casino.adminkit.record_forms import RecordForm
from casino.runtime.keys.encryption import Undecryptable
from casino.users import authenticator_keys, authenticators, lockouts, passwords
from casino.users.api import PasswordChange
from casino.users.site import CodeField

# Kept in the session, so that nobody else who knows the password is shown the same key.
OFFERED_KEY = "offered_authenticator_key"


@method_decorator(sensitive_post_parameters(), name="dispatch")
class OwnPage(FormPage):
    request: Any
    permission_required = ()

    def transact(self, work: Callable[[], bytes]) -> bytes:
        with lockouts.attempt(self.request, self.request.user.username):
            return work()


@admin_page("access/password/", name="password_change")
class ChangePassword(OwnPage):
    title = "Change your password"
    intro = "This signs you out everywhere else. Integration tokens go on working."
    template_name = "users/form.html"
    submit_label = "Change password"

    def get_form(self, form_class: Any = None) -> RecordForm:
        return RecordForm(PasswordChange, choices={}, **self.get_form_kwargs())

    def perform(self, form: RecordForm) -> Done:
        passwords.change(user=self.request.user, **asdict(form.record()))
        update_session_auth_hash(self.request, self.request.user)
        return Done("Your password is changed.", reverse("admin:index"))


class EnrolmentForm(Form):
    code = CodeField(label="Code from the app")


class ReplacementForm(Form):
    current_code = CodeField(label="Code from the old app")
    code = CodeField(label="Code from the new app")


@admin_page("access/authenticator/", name="authenticator")
class Authenticator(OwnPage):
    title = "My authenticator"
    template_name = "users/authenticator.html"

    def get_form_class(self) -> type[Form]:
        return ReplacementForm if self.request.user.otp_device else EnrolmentForm

    @property
    def key(self) -> str:
        """The session is in the database too."""
        session, user_id = self.request.session, self.request.user.pk
        with suppress(KeyError, Undecryptable):
            return authenticator_keys.decrypted(session[OFFERED_KEY], user_id)
        session[OFFERED_KEY] = authenticator_keys.encrypted(key := default_key(), user_id)
        return key

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        offered = TOTPDevice(user=self.request.user, key=self.key)
        device = self.request.user.otp_device
        forced = device is None and authenticators.is_required()
        return super().get_context_data(
            layout="users/doorstep.html" if forced else "adminkit/page.html",
            forced=forced,
            device=device,
            qr=segno.make(offered.config_url).svg_data_uri(scale=4, light="white"),
            spelt_key=" ".join(wrap(b32encode(offered.bin_key).decode(), 4)),
            **kwargs,
        )

    def perform(self, form: Form) -> Done:
        device = authenticators.enrol(user=self.request.user, key=self.key, **form.cleaned_data)
        del self.request.session[OFFERED_KEY]
        self.request.session.cycle_key()
        django_otp.login(self.request, device)
        return Done(
            "Your authenticator is set up. From now on, signing in takes a code from it.",
            reverse("admin:index"),
        )
