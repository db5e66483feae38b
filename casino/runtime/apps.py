from django.apps import AppConfig


class RuntimeConfig(AppConfig):
    name = "casino.runtime"

    def ready(self) -> None:
        from casino.celery import app

        app.set_default()  # so that shared tasks use our broker from every thread
