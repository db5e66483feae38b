"""Django's WSGI handler, which remembers where a path leads and gives a download its length."""

from functools import lru_cache

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.urls import ResolverMatch, URLResolver, get_resolver

from casino.runtime.http import downloads

_REMEMBERED_PATHS = 4096
_LONGEST_REMEMBERED_PATH = 200


class Handler(WSGIHandler):
    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        response = super().get_response(request)
        # DRF's view, request and response hold each other. Parted, they are freed at once, and not
        # by a collection, which stops every thread.
        if context := getattr(response, "renderer_context", None):
            vars(context["view"]).clear()
            context["request"].parser_context.clear()
            context.clear()
        # The bridge does this itself, once the download has left its lane.
        if isinstance(response, StreamingHttpResponse) and "asgi.scope" not in request.META:
            downloads.give_length(request, response)
        return response

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        if len(request.path_info) > _LONGEST_REMEMBERED_PATH:
            return super().resolve_request(request)
        request.resolver_match = _resolve(get_resolver(), request.path_info)
        return request.resolver_match


@lru_cache(maxsize=_REMEMBERED_PATHS)
def _resolve(resolver: URLResolver, path: str) -> ResolverMatch:
    match = resolver.resolve(path)
    match.tried = None  # every route that it passed, for Django's debug page
    return match
