from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "casino.players"

    def ready(self) -> None:
        from casino.players import holdings
        from casino.players.adjustments import ADJUSTMENT
        from casino.players.models import Player
        from casino.players.privacy.export import OWN_HOLDINGS
        from casino.players.protection import house_rules
        from casino.players.protection.unlinking import LIFT
        from casino.players.write_offs import WRITE_OFF
        from casino.staff import approvals, subjects

        approvals.register(ADJUSTMENT)
        approvals.register(LIFT)
        approvals.register(WRITE_OFF)
        holdings.register(*OWN_HOLDINGS)
        subjects.register(subjects.SubjectType("player", Player, subjects.find_people))
        subjects.register(subjects.SubjectType("floor", unnamed="The whole floor"))
        subjects.register(subjects.SubjectType(house_rules.SUBJECT, unnamed="The house rules"))
