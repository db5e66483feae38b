from django.apps import AppConfig


class CasesConfig(AppConfig):
    name = "casino.cases"

    def ready(self) -> None:
        from casino.adminkit.values import Terms
        from casino.audit.checks import added
        from casino.cases import auditing, casework, player_hooks
        from casino.cases.models import SUBJECT, Case
        from casino.players import holdings, screening, sections
        from casino.players.models import Player
        from casino.staff import approvals, subjects
        from casino.staff.models import Approval
        from casino.tables.models import Deal

        records = {"player": Player, "rival": Player, "deal": Deal, "remedy": Approval}
        find_cases = subjects.finder(Case.objects.only("kind"), terms=Terms(records=records))
        added.register(self.name, auditing.check)
        approvals.ORIGINS.append(casework.remedied_by)
        holdings.register(player_hooks.HOLDING)
        screening.register(player_hooks.SCREEN)
        sections.register(player_hooks.SECTION)
        subjects.register(subjects.SubjectType(SUBJECT, Case, find_cases))
