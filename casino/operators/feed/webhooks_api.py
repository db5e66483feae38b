"""The routes that read webhooks, and the answers about them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.formats import record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.operators.feed import health, signing
from casino.operators.feed.models import Delivery, Webhook
from casino.staff.actions.resources import RESOURCES
from ledger import clock

_READ = [needs("feed.view_webhook")]


class WebhookStatus(Struct, frozen=True):
    """`lag_seconds` is the age of the oldest item that the receiver has yet to accept."""

    id: UUID
    url: str
    types: list[str]
    state: Literal["working", "behind", "failing", "disabled"]
    problem: str
    lag_seconds: int
    replaying: bool
    created_at: datetime
    secret_made_at: datetime
    old_secret_until: datetime | None
    operator: str | None


class WebhookWithSecret(WebhookStatus, frozen=True):
    """Only this answer shows the secret. A retry gets null if it has been rotated since."""

    secret: str | None = None


class WebhookDelivery(Struct, frozen=True):
    """`status` is waiting, delivered or given_up. `outcome` is that of the last attempt."""

    id: int
    item_id: UUID
    place: int
    type: str
    status: str
    attempts: int
    attempted_at: datetime | None
    outcome: str
    retry_at: datetime | None


def _reached_by(user: Any) -> QuerySet[Webhook]:
    return RESOURCES[Webhook].reached_by(user)


def _status(standing: health.WebhookHealth) -> WebhookStatus:
    return record_of(
        standing.webhook,
        WebhookStatus,
        state=standing.state,
        problem=standing.trouble,
        lag_seconds=int(standing.lag_seconds),
    )


def status_of(webhook: Webhook) -> WebhookStatus:
    return _status(health.standings(clock.now(), id=webhook.id)[0])


def with_secret(status: WebhookStatus) -> WebhookWithSecret:
    webhook = Webhook.objects.filter(id=status.id, secret_made_at=status.secret_made_at).first()
    secret = signing.secret_of(webhook) if webhook else None
    return WebhookWithSecret(**asdict(status), secret=secret)


@routes.lists("Webhooks, newest first", WebhookStatus)
class Webhooks(ListView):
    permission_classes, for_operators = _READ, {"GET"}

    def get_queryset(self) -> QuerySet[Webhook]:
        return _reached_by(self.request.user).only("id")

    def present(self, rows: Sequence[Webhook]) -> list[WebhookStatus]:
        return list(map(_status, health.standings(clock.now(), id__in=[one.id for one in rows])))


class OneWebhook(APIView):
    permission_classes, for_operators = _READ, {"GET"}

    @routes.reads("A webhook")
    def get(self, request: Request, id: UUID) -> WebhookStatus:
        return status_of(get_object_or_404(_reached_by(request.user), id=id))


@routes.lists("A webhook's latest deliveries, newest first", WebhookDelivery)
class Deliveries(ListView):
    permission_classes, for_operators = _READ, {"GET"}

    def get_queryset(self) -> QuerySet[Delivery]:
        reached = _reached_by(self.request.user)
        return get_object_or_404(reached, id=self.kwargs["id"]).deliveries.all()


urlpatterns = [
    path("webhooks", Webhooks.as_view()),
    path("webhooks/<uuid:id>", OneWebhook.as_view()),
    path("webhooks/<uuid:id>/deliveries", Deliveries.as_view()),
]
