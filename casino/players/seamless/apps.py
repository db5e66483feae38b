from django.apps import AppConfig


class SeamlessConfig(AppConfig):
    name = "casino.players.seamless"

    def ready(self) -> None:
        from casino.players import holdings
        from casino.players.seamless import records
        from casino.staff import subjects

        holdings.register(records.HOLDING)
        subjects.register(records.MOVEMENT)
