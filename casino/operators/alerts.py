"""A feed or a webhook that has fallen behind."""

from collections.abc import Iterator
from datetime import datetime

from casino.adminkit.alerts import Notice, alert
from casino.adminkit.references import page_url
from casino.operators.feed import health
from casino.operators.feed.models import Webhook

FEED_STALLED_SECONDS = 10


@alert("Feed stalled", "bad", "feed.view_webhook", mail_text=True)
def feed_stalled(now: datetime) -> Iterator[Notice]:
    if health.feed_lag_seconds(now) > FEED_STALLED_SECONDS:
        text = "New items are not reaching the feed or webhooks. Tell whoever runs the server."
        yield Notice(text)


@alert("Webhook", "warn", "feed.view_webhook")
def webhook_in_trouble(now: datetime) -> Iterator[Notice]:
    for one in health.standings(now):
        if one.trouble:
            yield Notice(f"{one.webhook}: {one.trouble}", page_url(Webhook, one.webhook.id))
