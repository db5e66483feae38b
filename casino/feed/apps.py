from django.apps import AppConfig


class FeedConfig(AppConfig):
    name = "casino.feed"

    def ready(self) -> None:
        from casino.feed.models import Webhook
        from casino.staff import subjects

        subjects.register(subjects.Kind("webhook", Webhook, subjects.finder(Webhook.objects.all())))
