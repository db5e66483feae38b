from typing import Any

from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from games.core.refusals import Forbidden

NOT_ALLOWED = "Your role does not allow this."


def require(user: Any, permission: str, detail: str = NOT_ALLOWED) -> None:
    """For the function that does the work, whichever route, page or command calls it."""
    if not user.has_perm(permission):
        raise Forbidden("permission_denied", detail)


def needs(permission: str, *, to_read: str | None = None) -> type[BasePermission]:
    """A DRF permission that asks for a Django one; for another on GET, if `to_read` is given."""

    class Needs(BasePermission):
        message = NOT_ALLOWED

        def has_permission(self, request: Request, view: APIView) -> bool:
            reading = request.method in SAFE_METHODS
            return request.user.has_perm(to_read if reading and to_read else permission)

    return Needs


class IsPlayer(BasePermission):
    message = "Only players can do this."

    def has_permission(self, request: Request, view: APIView) -> bool:
        user: Any = request.user
        return hasattr(user, "player") and not user.is_staff
