"""Webhooks, and each one's deliveries."""

from typing import Any

from django import forms
from django.contrib import admin

from casino.adminkit.filters import choice, equal, of_record
from casino.adminkit.lists import RecordAdmin, column, time_column
from casino.adminkit.pages import Done, FormPage, Page, admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.templatetags.kit import badge, mono
from casino.evidence.history import sequencer
from casino.operators.feed import health
from casino.operators.feed.actions import MANAGE, SWITCHES
from casino.operators.feed.models import Delivery, Webhook
from ledger import clock

_LATEST_DELIVERIES = 15
_TONES = {
    "working": "good",
    "behind": "warn",
    "failing": "bad",
    "delivered": "good",
    "waiting": "warn",
    "given_up": "bad",
}


def _state(standing: health.WebhookHealth) -> str:
    return badge(standing.state.capitalize(), _TONES.get(standing.state, ""))


def _status(delivery: Delivery) -> str:
    return badge(delivery.get_status_display(), _TONES[delivery.status])


@admin_page("feed/webhook/", name="feed_webhook_changelist")
class Webhooks(Page):
    permission_required = "feed.view_webhook"
    title = "Webhooks"
    template_name = "operators/feed/webhooks.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        rows = [(one, _state(one)) for one in health.standings(clock.now())]
        return super().get_context_data(rows=rows, last_place=sequencer.last_place())


@admin.register(Delivery)
class DeliveryAdmin(RecordAdmin):
    list_display = (
        column("Item", lambda row: mono(row.item_id)),
        column("Place", lambda row: row.place or None),
        column("Type", lambda row: badge(row.type)),
        column("Status", _status),
        column("Attempts", lambda row: row.attempts),
        time_column("Last attempt", "attempted_at"),
        column("Outcome", lambda row: row.outcome),
        time_column("Next attempt", "retry_at"),
    )
    list_display_links = None
    filters = {
        "webhook": of_record(Webhook, equal("webhook")),
        "status": choice("status", lambda: dict(Delivery.Status.choices), equal("status")),
    }
    search_fields = ("item_id", "place")
    search_help_text = "An item's id or place"
    ordering = ("-id",)

    def name(self, model: Any, id: object) -> str:
        return str(Webhook.objects.filter(id=str(id)).first() or id).removeprefix("Webhook ")


class _SwitchForm(forms.Form):
    action = forms.ChoiceField(choices=[(one.name, one.name) for one in SWITCHES])


@admin_page("feed/webhook/<uuid:id>/change/", name="feed_webhook_change")
class OneWebhook(FormPage, RecordPage):
    form_class = _SwitchForm
    records = Webhook.objects.all()
    permission_to_post = MANAGE
    template_name = "operators/feed/webhook.html"
    subject_name = "The webhook"

    def get_state(self) -> object:
        return SWITCHES[0].state_of(self.record)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        now, deliveries = clock.now(), self.record.deliveries
        [standing] = health.standings(now, id=self.record.id)
        latest = deliveries.order_by("-id")[:_LATEST_DELIVERIES]
        until = self.record.old_secret_until
        return super().get_context_data(
            webhook=self.record,
            standing=standing,
            backlog=health.backlog_of(self.record, now),
            state=_state(standing),
            overlap_until=until if until and now < until else None,
            last_place=sequencer.last_place(),
            latest=[(one, _status(one)) for one in latest],
            testing=self.record.enabled and deliveries.waiting().filter(place=0).exists(),
            **kwargs,
        )

    def perform(self, form: _SwitchForm) -> Done:
        chosen = next(one for one in SWITCHES if one.name == form.cleaned_data["action"])
        chosen.carry_out(self.record, chosen.takes(), self.request.user)
        return Done(str(chosen.done), self.request.path)
