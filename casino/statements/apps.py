from django.apps import AppConfig


class StatementsConfig(AppConfig):
    name = "casino.statements"

    def ready(self) -> None:
        from casino.adminkit.values import Terms
        from casino.jobs import kinds
        from casino.payments.models import Provider
        from casino.players import holdings
        from casino.staff import subjects
        from casino.statements import breaks, reconciling
        from casino.statements.holdings import BREAKS
        from casino.statements.models import Break, Statement
        from casino.statements.requests import RECONCILE

        def find_statements(ids: set[str]) -> dict[str, subjects.Found]:
            found = Statement.objects.filter(id__in=ids).select_related("provider")
            terms = Terms(records={"provider": Provider})
            return {str(one.id): subjects.Found(str(one), terms) for one in found}

        def find_breaks(ids: set[str]) -> dict[str, subjects.Found]:
            found = Break.objects.filter(id__in=ids).select_related("provider")
            return {str(one.id): subjects.Found(f"{one}, {one.provider}") for one in found}

        holdings.register(BREAKS)
        kinds.register(RECONCILE)
        subjects.register(subjects.Kind(reconciling.SUBJECT, Statement, find_statements))
        subjects.register(subjects.Kind(breaks.SUBJECT, find=find_breaks))
