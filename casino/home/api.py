"""The alerts that Home shows the caller, as a route."""

from typing import get_args

from django.urls import path
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.adminkit.alerts import MOST_FOUND, Tone, all_alerts, reader_behind
from casino.api import routes
from casino.api.permissions import NOT_ALLOWED
from games.core.refusals import Forbidden
from ledger import clock


class AlertNotice(Struct, frozen=True):
    """`alert` is its name in the metrics and the feed. `url` is its page in the admin."""

    alert: str
    label: str
    tone: Tone
    text: str
    url: str | None


class AlertList(Struct, frozen=True):
    """There is only one page."""

    results: list[AlertNotice]
    next: None = None


class Alerts(APIView):
    @routes.reads(f"What needs the caller's attention, gravest first, up to {MOST_FOUND} of a kind")
    def get(self, request: Request) -> AlertList:
        if not (reader := reader_behind(request.user)):
            raise Forbidden("permission_denied", NOT_ALLOWED)
        now = clock.now()
        found = [
            AlertNotice(
                alert.name,
                one.label,
                one.tone or alert.tone,
                one.text,
                request.build_absolute_uri(one.url) if one.url else None,
            )
            for alert in all_alerts()
            for one in alert.notices_for(reader, now)
        ]
        return AlertList(sorted(found, key=lambda one: get_args(Tone).index(one.tone)))


urlpatterns = [path("alerts", Alerts.as_view())]
