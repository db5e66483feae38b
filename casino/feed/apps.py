from django.apps import AppConfig


class FeedConfig(AppConfig):
    name = "casino.feed"

    def ready(self) -> None:
        from casino.feed.models import Webhook
        from casino.staff import subjects

        def find(ids: set[str]) -> dict[str, subjects.Found]:
            found = Webhook.objects.filter(id__in=ids)
            return {str(webhook.id): subjects.Found(str(webhook)) for webhook in found}

        subjects.register(subjects.Kind("webhook", Webhook, find))
