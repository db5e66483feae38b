from collections.abc import Callable

from django.db import Error
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.views.decorators.cache import never_cache

from casino.tables import heartbeats


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """200 when the database answers and a worker has swept for deadlines lately, else 503."""
    try:
        parts = {"database": True, "worker": heartbeats.worker_is_alive()}
    except Error:
        parts = {"database": False, "worker": False}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


@never_cache
def livez(request: HttpRequest) -> JsonResponse:
    """Asks nothing of the database or the workers: every machine would fail that at once."""
    return JsonResponse({"web": True})


class LivenessMiddleware:
    """Answers /livez ahead of the checks on Host and HTTPS, which a balancer's probe fails."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        probing = request.path_info == "/livez" and request.method in ("GET", "HEAD")
        return livez(request) if probing else self.get_response(request)
