from django.apps import AppConfig


class OperatorsConfig(AppConfig):
    name = "casino.operators"

    def ready(self) -> None:
        from casino.operators import launching, transfers
        from casino.players import holdings
        from casino.players.models import Operator
        from casino.staff import subjects

        holdings.register(launching.HOLDING, transfers.HOLDING)
        subjects.register(
            subjects.SubjectType("operator", Operator, subjects.finder(Operator.objects.all()))
        )
