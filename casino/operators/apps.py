from django.apps import AppConfig


class OperatorsConfig(AppConfig):
    name = "casino.operators"

    def ready(self) -> None:
        from casino.operators import launching, transfers
        from casino.players import holdings

        holdings.register(launching.HOLDING, transfers.HOLDING)
