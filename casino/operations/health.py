from django.db import Error
from django.http import HttpRequest, JsonResponse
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
