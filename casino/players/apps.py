from django.apps import AppConfig
from django.db.models.signals import post_migrate


class PlayersConfig(AppConfig):
    name = "casino.players"

    def ready(self) -> None:
        from casino.players import holdings, operators
        from casino.players.adjustments import ADJUSTMENT
        from casino.players.models import Player
        from casino.players.privacy.export import OWN_HOLDINGS
        from casino.players.protection import house_rules
        from casino.players.protection.unlinking import LIFT
        from casino.players.write_offs import WRITE_OFF
        from casino.staff import approvals, subjects

        post_migrate.connect(operators.install_first, sender=self)
        approvals.register(ADJUSTMENT)
        approvals.register(LIFT)
        approvals.register(WRITE_OFF)
        holdings.register(*OWN_HOLDINGS)
        subjects.register(subjects.SubjectType("player", Player, subjects.find_people))
        subjects.register(subjects.SubjectType("floor", unnamed="The whole floor"))
        subjects.register(subjects.SubjectType(house_rules.SUBJECT, unnamed="The house rules"))
