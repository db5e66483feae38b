from base64 import b64encode
from hashlib import sha256

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from msgspec import to_builtins
from msgspec.structs import asdict

from casino.brand import Brand, Colours
from casino.operators.branding import brand_of
from casino.play.catalogues import language_of, page_context
from casino.play.checker import checker_page
from casino.players.models import Operator
from casino.runtime import software
from games.core.books import FIRST_OPERATOR

CSS_VARIABLES = {
    "background": "--room",
    "panel": "--panel",
    "text": "--text",
    "accent": "--gold",
    "baccarat_cloth": "--baccarat-cloth",
    "rummy_cloth": "--rummy-cloth",
}


def _operator_of(request: HttpRequest) -> str:
    """Anybody can ask for any operator's page, so the page serves only that operator's players."""
    code = request.GET.get("operator", "").lower() or FIRST_OPERATOR
    if code != FIRST_OPERATOR and not (
        code.isprintable() and Operator.objects.filter(code=code).exists()
    ):
        raise Http404("There is no such operator.")
    return code


@require_safe
@vary_on_headers("Accept-Language")
def client(request: HttpRequest) -> HttpResponse:
    operator = _operator_of(request)
    brand = brand_of(operator)
    style = _style(brand.colours)
    site = {
        "operator": operator,
        "brand": to_builtins(brand),
        "style": style,
        "software": software.running(),
    }
    response = render(request, "play/index.html", page_context(language_of(request)) | site)
    response["Content-Security-Policy"] = _policy(brand, style)
    response.xframe_options_exempt = bool(brand.frame_origins)
    return response


def _style(colours: Colours) -> str:
    """Only those that differ from the stylesheets' own."""
    chosen = asdict(colours).items() - asdict(Colours()).items()
    rules = "".join(f"{CSS_VARIABLES[name]}:{colour};" for name, colour in sorted(chosen))
    return rules and f":root{{{rules}}}"


def _policy(brand: Brand, style: str) -> str:
    style_hash = b64encode(sha256(style.encode()).digest()).decode()
    sources = {
        "default-src": "'none'",
        "script-src": "'self'",
        "style-src": f"'self' 'sha256-{style_hash}'" if style else "'self'",
        "img-src": f"'self' {brand.logo_origin}" if brand.logo else "'self'",
        "connect-src": "'self'",
        "base-uri": "'none'",
        "form-action": "'none'",
        "frame-ancestors": " ".join(brand.frame_origins) or "'none'",
        # Trusted Types with no policy makes the browser refuse innerHTML, so text can only be text.
        "require-trusted-types-for": "'script'",
        "trusted-types": "'none'",
    }
    return "; ".join(f"{name} {allowed}" for name, allowed in sources.items())


@require_safe
@vary_on_headers("Accept-Language")
def checker(request: HttpRequest) -> HttpResponse:
    if settings.CASINO_SERVES_EDITS:
        checker_page.cache_clear()
    return HttpResponse(checker_page(language_of(request)))
