"""The apps, middleware and templates that make up the site."""

from pathlib import Path

from casino.settings.demo import CASINO_DEMO

_package = Path(__file__).resolve().parent.parent
# A wheel carries the templates inside the package; a checkout has them beside it.
_is_checkout = not (_package / "templates").is_dir()

# A checkout's demo serves scripts, styles and templates as they are on disk at each request.
CASINO_SERVES_EDITS = _is_checkout and CASINO_DEMO

# To add a game, name its Game object here. If it has routes or pages of its own, add its app.
CASINO_GAMES = ["games.baccarat.game.BACCARAT", "games.rummy.game.RUMMY"]

INSTALLED_APPS = [
    "unfold.apps.BasicAppConfig",
    "unfold.contrib.filters",
    "casino.users.apps.BackOfficeConfig",  # django.contrib.admin, with our site
    "casino.users",  # before django.contrib.auth, whose changepassword it replaces
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "ledger",
    "casino.api",
    "casino.adminkit",
    "casino.jobs",
    "casino.staff",
    "casino.players",
    "casino.tables",
    "casino.payments",
    "casino.tables.baccarat",
    "casino.tables.rummy",
    "casino.operators",
    "casino.runtime",
    "casino.books",
    "casino.audit",
    "casino.books.reports",
    "casino.operators.feed",
    "casino.players.imports",
    "casino.players.seamless",
    "casino.operators.wallets",
    "casino.payments.statements",
    "casino.cases",
    "casino.fairness",
    "casino.demo",
    "casino.home",
    "casino.operations",
    "casino.play",
    "casino.evidence.witness",
]

MIDDLEWARE = [
    "casino.runtime.http.request_ids.RequestIdMiddleware",
    "casino.runtime.http.outages.OutageMiddleware",
    "casino.operations.health.LivenessMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "casino.api.middleware.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "casino.api.middleware.Authentication",
    "casino.api.middleware.Messages",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(_package.parent if _is_checkout else _package) / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "casino.play.template_edits.Loader"
                    if CASINO_SERVES_EDITS
                    else "django.template.loaders.cached.Loader",
                    [
                        "django.template.loaders.filesystem.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

ROOT_URLCONF = "casino.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
# Served straight from the apps, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = CASINO_SERVES_EDITS
WHITENOISE_MAX_AGE = 0 if CASINO_SERVES_EDITS else 60
