"""Which hosts the site answers to, and the switch for running behind a TLS proxy."""

import environ

from casino.brand import ORIGIN
from casino.runtime.environment import whole_number
from casino.runtime.errors import CannotStart
from casino.runtime.http.address import DEBUG_IS_LOCAL, LOOPBACK_HOSTS

_env = environ.Env()


def _listed(name: str) -> list[str]:
    return [item.strip() for item in _env.list(name, default=[])]


def _origins(name: str) -> list[str]:
    for origin in _listed(name):
        if not ORIGIN.fullmatch(origin):
            raise CannotStart(f"{name} lists origins such as https://example.com, not {origin!r}.")
    return _listed(name)


CASINO_FRAME_ORIGINS = _origins("CASINO_FRAME_ORIGINS")
ALLOWED_HOSTS = _listed("ALLOWED_HOSTS") or [*LOOPBACK_HOSTS]
CSRF_TRUSTED_ORIGINS = _listed("CSRF_TRUSTED_ORIGINS")

# Longer than a load balancer keeps an idle connection, or it sends requests down closing ones.
# Google's keeps them longest, for 600 seconds.
CASINO_KEEP_ALIVE_SECONDS = whole_number("CASINO_KEEP_ALIVE_SECONDS", default=620)

CASINO_HTTPS = _env.bool("CASINO_HTTPS", default=False)
if CASINO_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = whole_number("CASINO_HSTS_SECONDS", default=365 * 24 * 3600, least=0)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True

DEBUG = _env.bool("DEBUG", default=False)
if DEBUG and (CASINO_HTTPS or not set(ALLOWED_HOSTS) <= set(LOOPBACK_HOSTS)):
    raise CannotStart(DEBUG_IS_LOCAL)
