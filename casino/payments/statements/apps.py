from django.apps import AppConfig
from django.db.models.signals import post_save


class StatementsConfig(AppConfig):
    name = "casino.payments.statements"

    def ready(self) -> None:
        from casino.adminkit.values import Terms
        from casino.jobs import kinds
        from casino.payments.models import Payment, Provider
        from casino.payments.statements import breaks, withdrawing
        from casino.payments.statements.bookings.booking import BOOKING
        from casino.payments.statements.holdings import BREAKS
        from casino.payments.statements.models import Break, Statement
        from casino.payments.statements.requests import STATEMENT_FILES
        from casino.players import holdings
        from casino.staff import approvals, subjects

        find_statements = subjects.finder(
            Statement.objects.select_related("provider"),
            terms=Terms(records={"provider": Provider}),
        )
        find_breaks = subjects.finder(
            Break.objects.select_related("provider"), lambda one: f"{one}, {one.provider}"
        )
        approvals.register(BOOKING)
        post_save.connect(breaks.close_recorded, sender=Payment)
        holdings.register(BREAKS)
        kinds.register(STATEMENT_FILES.job)
        subjects.register(subjects.SubjectType(withdrawing.SUBJECT, Statement, find_statements))
        subjects.register(subjects.SubjectType(breaks.SUBJECT, Break, find_breaks))
