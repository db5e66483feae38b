from django.apps import AppConfig


class CasesConfig(AppConfig):
    name = "casino.cases"

    def ready(self) -> None:
        from casino.adminkit.values import Terms
        from casino.audit.checks import added
        from casino.cases import auditing, bearing
        from casino.cases.models import SUBJECT, Case, MonthClose
        from casino.cases.months import closing, jobs
        from casino.jobs import kinds
        from casino.players import holdings, screening, sections
        from casino.players.models import Player
        from casino.staff import approvals, subjects
        from casino.staff.models import Approval
        from casino.tables.models import Deal

        def find_cases(ids: set[str]) -> dict[str, subjects.Found]:
            records = {"player": Player, "rival": Player, "deal": Deal, "remedy": Approval}
            found = Case.objects.filter(id__in=ids).only("kind")
            return {str(one.id): subjects.Found(str(one), Terms(records=records)) for one in found}

        def find_closes(ids: set[str]) -> dict[str, subjects.Found]:
            found = MonthClose.objects.filter(id__in=ids).only("month")
            return {str(one.id): subjects.Found(str(one)) for one in found}

        added.register(self.name, auditing.check)
        approvals.register(closing.MONTH_CLOSE)
        holdings.register(bearing.HOLDING)
        kinds.register(jobs.PREPARE, jobs.RECHECK)
        screening.register(bearing.SCREEN)
        sections.register(bearing.SECTION)
        subjects.register(subjects.Kind(SUBJECT, Case, find_cases))
        subjects.register(subjects.Kind(closing.SUBJECT, MonthClose, find_closes))
