from django.apps import AppConfig


class RummyConfig(AppConfig):
    name = "casino.tables.rummy"

    def ready(self) -> None:
        from casino.players import holdings, screening
        from casino.players.protection import barring
        from casino.staff import subjects
        from casino.tables.rummy import absence, answers, seats, separations, tickets
        from casino.tables.rummy.subjects import TICKET, TIER
        from casino.users import leaving

        leaving.register(leaving.Waiting(seats.release_all, absence.return_tickets))
        barring.register(seats.released)
        barring.register(tickets.released)
        screening.register(screening.Screen("rummy", keeps_apart=separations.keeps_apart))
        subjects.register(TIER)
        subjects.register(TICKET)
        holdings.register(holdings.Holding("rummy_tickets", answers.tickets_of))
