from django.apps import AppConfig


class BaccaratConfig(AppConfig):
    name = "casino.baccarat"

    def ready(self) -> None:
        from casino.baccarat.corrections import CORRECTION
        from casino.staff import approvals

        approvals.register(CORRECTION)
