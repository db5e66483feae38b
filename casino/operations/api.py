"""The times that the site has gone back, as routes give them."""

from collections.abc import Sequence
from datetime import datetime

from django.urls import path
from msgspec import Struct

from casino.api import routes
from casino.api.formats import record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.runtime.models import Rollback


class Restore(Struct, frozen=True):
    """What was recorded from `back_to` to `noticed_at` is lost. Play waits for `confirmed_at`."""

    id: int
    cause: str
    back_to: datetime
    noticed_at: datetime
    confirmed_at: datetime | None


def present(rows: Sequence[Rollback]) -> list[Restore]:
    return [record_of(row, Restore) for row in rows]


@routes.lists("The times that the site has gone back, newest first", Restore)
class Restores(ListView):
    permission_classes = [needs("runtime.view_rollback")]
    queryset = Rollback.objects.all()


urlpatterns = [path("restores", Restores.as_view())]
