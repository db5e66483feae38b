from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from casino.play.catalogues import language_of, page_context
from casino.play.checker import checker_page

# Trusted Types with no policy makes the browser refuse innerHTML, so text can only be text.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)


@require_safe
@vary_on_headers("Accept-Language")
def client(request: HttpRequest) -> HttpResponse:
    response = render(request, "play/index.html", page_context(language_of(request)))
    policy = CONTENT_SECURITY_POLICY
    if origins := " ".join(settings.CASINO_FRAME_ORIGINS):
        policy = policy.replace("frame-ancestors 'none'", f"frame-ancestors {origins}")
        response.xframe_options_exempt = True
    response["Content-Security-Policy"] = policy
    return response


@require_safe
@vary_on_headers("Accept-Language")
def checker(request: HttpRequest) -> HttpResponse:
    if settings.CASINO_SERVES_EDITS:
        checker_page.cache_clear()
    return HttpResponse(checker_page(language_of(request)))
