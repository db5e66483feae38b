"""The REST API and its schema."""

import environ
from corsheaders.defaults import default_headers

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["casino.users.authentication.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["casino.users.throttling.RateLimit"],
    "DEFAULT_PARSER_CLASSES": ["casino.api.formats.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["casino.api.formats.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "casino.api.formats.Negotiation",
    "DEFAULT_SCHEMA_CLASS": "casino.api.schema.AutoSchema",
    "EXCEPTION_HANDLER": "drf_standardized_errors.handler.exception_handler",
}
DRF_STANDARDIZED_ERRORS = {"EXCEPTION_HANDLER_CLASS": "casino.api.errors.ExceptionHandler"}

CORS_ALLOWED_ORIGINS = [
    origin.strip() for origin in environ.Env().list("CORS_ALLOWED_ORIGINS", default=[])
]
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = [
    *default_headers,
    "idempotency-key",
    "if-none-match",
    "last-event-id",
    "prefer",
]
CORS_EXPOSE_HEADERS = ["etag", "preference-applied", "retry-after", "x-request-id"]

SPECTACULAR_SETTINGS = {
    "TITLE": "Casino back office",
    "DESCRIPTION": "Baccarat and Deals Rummy. Money is a whole number of minor units.",
    "VERSION": "0.2.0",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "POSTPROCESSING_HOOKS": [
        "casino.api.schema.resolve_records",
        "casino.api.schema.suit_generators",
    ],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}
