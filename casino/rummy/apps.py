from django.apps import AppConfig


class RummyConfig(AppConfig):
    name = "casino.rummy"

    def ready(self) -> None:
        from casino.players import barring
        from casino.rummy import seats

        barring.register(seats.released)
