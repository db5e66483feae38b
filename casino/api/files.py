from typing import Any

from rest_framework.request import Request
from rest_framework.views import APIView


class FileView(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A caller may accept only the file's own type. Errors are JSON all the same."""
        return super().perform_content_negotiation(request, force=True)
