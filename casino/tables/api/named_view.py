"""The base of routes whose answers name players."""

from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.tables import display_names


class NamedView(APIView):
    # No docstring: the schema would take it for the description of every such route.

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        has_data = isinstance(response, Response) and request.method != "OPTIONS"
        if response.status_code == 200 and has_data:
            response.data = display_names.named(response.data)
        return super().finalize_response(request, response, *args, **kwargs)
