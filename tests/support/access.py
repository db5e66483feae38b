"""Signing in, as a member of staff would."""

import time
from base64 import b32decode

from django.test import Client
from django_otp.oath import TOTP
from django_otp.plugins.otp_totp.models import TOTPDevice

from casino.staff.models import StaffLog
from tests.support.people import PASSWORD


class Phone:
    """An authenticator app. A code works once, so each call gives that of the next time step."""

    def __init__(self, key):
        self.key = key
        self.step = 0

    @classmethod
    def enrolled(cls, person):
        return cls(TOTPDevice.objects.create(user=person.user).bin_key)

    @classmethod
    def from_spelling(cls, text):
        return cls(b32decode(text.replace(" ", "")))

    def code(self):
        self.step = max(self.step + 1, int(time.time()) // 30)
        return self._at(self.step)

    def wrong_code(self):
        near = {self._at(int(time.time()) // 30 + offset) for offset in range(-2, 3)}
        return next(code for digit in "123456" if (code := digit * 6) not in near)

    def _at(self, step):
        totp = TOTP(self.key)
        totp.time = step * 30
        return f"{totp.token():06}"


def sign_in(page, url, username, password, code=""):
    page.goto(f"{url}/admin/login/")
    page.fill("[name=username]", username)
    page.fill("[name=password]", password)
    page.fill("[name=otp]", code)
    page.get_by_role("button", name="Sign in").click()


def api_login(username, password=PASSWORD, headers=None, **more):
    body = {"username": username, "password": password, **more}
    return Client().post("/api/v1/auth/login", body, "application/json", headers=headers)


def admin_login(username, password=PASSWORD, otp=""):
    """The browser, and the page on which it ends up."""
    client = Client()
    form = {"username": username, "password": password, "otp": otp}
    return client, client.post("/admin/login/", form, follow=True)


def bearing(token, route="tables"):
    return Client().get(f"/api/v1/{route}", headers={"Authorization": f"Bearer {token}"})


def is_in(client):
    return client.get("/admin/access/password/").status_code == 200


def logged(user):
    entries = StaffLog.objects.filter(subject_id=str(user.pk)).order_by("at", "id")
    return list(entries.exclude(action="staff_carried_over").values_list("action", flat=True))
