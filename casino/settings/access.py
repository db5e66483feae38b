"""Who can sign in, how, and how often they may call."""

from datetime import timedelta

from casino.runtime.environment import country_codes, one_of, whole_number
from casino.settings.security import CASINO_HTTPS

AUTH_USER_MODEL = "users.User"
# All but the first only check imported hashes, which it replaces at the first sign-in.
PASSWORD_HASHERS = [
    "casino.players.records.hashers.Argon2",
    "casino.players.records.hashers.BCrypt",
    "django.contrib.auth.hashers.BCryptSHA256PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2SHA1PasswordHasher",
    "django.contrib.auth.hashers.ScryptPasswordHasher",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["username"], "max_similarity": 1.0},
    },
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
LOGOUT_REDIRECT_URL = "admin:login"

CASINO_SELF_REGISTRATION = one_of("CASINO_SELF_REGISTRATION", ["ON", "OFF"], "off") == "ON"
CASINO_VERIFIED_TO_PLAY = one_of("CASINO_VERIFIED_TO_PLAY", ["ON", "OFF"], "off") == "ON"
CASINO_VERIFIED_TO_WITHDRAW = one_of("CASINO_VERIFIED_TO_WITHDRAW", ["ON", "OFF"], "off") == "ON"
CASINO_CANCEL_WITHDRAWALS = one_of("CASINO_CANCEL_WITHDRAWALS", ["ON", "OFF"], "on") == "ON"
CASINO_BARRED_COUNTRIES = country_codes("CASINO_BARRED_COUNTRIES")
CASINO_LEAST_AGE = whole_number("CASINO_LEAST_AGE", default=18)
CASINO_RETAIN_DAYS = whole_number("CASINO_RETAIN_DAYS", default=1826, least=0)
CASINO_TOKEN_HOURS = whole_number("CASINO_TOKEN_HOURS", default=12)
SESSION_COOKIE_AGE = CASINO_TOKEN_HOURS * 3600

CASINO_STAFF_OTP = one_of("CASINO_STAFF_OTP", ["REQUIRED", "OPTIONAL"], "required").lower()
OTP_TOTP_ISSUER = "Casino back office"
OTP_TOTP_SYNC = False  # phones keep good time, and a learnt drift only ever strays
OTP_TOTP_THROTTLE_FACTOR = 0  # wrong codes count towards the lock-out instead

AXES_FAILURE_LIMIT = whole_number("CASINO_LOCKOUT_FAILURES", default=5)
AXES_COOLOFF_TIME = timedelta(minutes=whole_number("CASINO_LOCKOUT_MINUTES", default=15))
AXES_LOCKOUT_PARAMETERS = ["username"]
AXES_DISABLE_ACCESS_LOG = True  # the staff log has it
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False
# casino.users.lockouts drives axes without its middleware and backend, and addresses are held
# back by the rate limit.
SILENCED_SYSTEM_CHECKS = ["axes.W002", "axes.W003", "axes.W006"]

CASINO_PLAYER_REQUESTS_PER_MINUTE = whole_number(
    "CASINO_PLAYER_REQUESTS_PER_MINUTE", default=3_000, least=0
)
CASINO_STAFF_REQUESTS_PER_MINUTE = whole_number(
    "CASINO_STAFF_REQUESTS_PER_MINUTE", default=30_000, least=0
)
CASINO_ANONYMOUS_REQUESTS_PER_MINUTE = whole_number(
    "CASINO_ANONYMOUS_REQUESTS_PER_MINUTE", default=1_200, least=0
)
# The site speaks no TLS itself, so with HTTPS there is a proxy.
CASINO_TRUSTED_PROXIES = whole_number("CASINO_TRUSTED_PROXIES", default=int(CASINO_HTTPS), least=0)
