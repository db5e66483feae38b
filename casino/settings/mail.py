"""Mail to staff. Without EMAIL_URL, none is sent."""

import os
import re
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from casino.runtime.errors import CannotStart


def _server(url: str) -> dict[str, Any]:
    try:
        found = environ.Env.email_url_config(url)
    except (ImproperlyConfigured, ValueError):
        found = {}  # its complaint could quote the password
    if not found or (".smtp." in found["EMAIL_BACKEND"] and not found["EMAIL_HOST"]):
        raise CannotStart(
            "EMAIL_URL must look like smtp+tls://user:password@host:587, smtp+ssl://… or smtp://…, "
            "with any @, / or # in the password written as %40, %2F or %23."
        )
    return found


_url = os.environ.get("EMAIL_URL", "").strip()
_found = _server(_url) if _url else {}

CASINO_SENDS_MAIL = bool(_url)
EMAIL_BACKEND = _found.get("EMAIL_BACKEND", "casino.operations.mail.sending.NoServer")
EMAIL_HOST, EMAIL_PORT = _found.get("EMAIL_HOST"), _found.get("EMAIL_PORT")
EMAIL_HOST_USER = _found.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _found.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS, EMAIL_USE_SSL = bool(_found.get("EMAIL_USE_TLS")), bool(_found.get("EMAIL_USE_SSL"))
EMAIL_FILE_PATH = _found.get("EMAIL_FILE_PATH")
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = os.environ.get("DEFAULT_FROM_EMAIL") or (
    EMAIL_HOST_USER if "@" in EMAIL_HOST_USER else "casino@localhost"
)

# What the links in mail begin with.
CASINO_SITE_URL = os.environ.get("CASINO_SITE_URL", "").strip().removesuffix("/")
if CASINO_SITE_URL and not re.fullmatch(r"https?://[^\s/?#]+", CASINO_SITE_URL):
    raise CannotStart(
        f"CASINO_SITE_URL must look like https://casino.example.com, not {CASINO_SITE_URL!r}."
    )
