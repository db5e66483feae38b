from django.apps import AppConfig


class BooksConfig(AppConfig):
    name = "casino.books"

    def ready(self) -> None:
        from casino.audit.checks import added
        from casino.books.months import auditing, closing, jobs
        from casino.books.months.models import MonthClose
        from casino.books.samples.workbook import SAMPLE_JOB
        from casino.jobs import kinds
        from casino.staff import approvals, subjects

        added.register(self.name, auditing.check)
        approvals.register(closing.MONTH_CLOSE)
        kinds.register(jobs.PREPARE, jobs.RECHECK, SAMPLE_JOB)
        find = subjects.finder(MonthClose.objects.only("month"))
        subjects.register(subjects.SubjectType(closing.SUBJECT, MonthClose, find))
