from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "casino.books.reports"

    def ready(self) -> None:
        from casino.audit.checks import added
        from casino.books.reports import account_codes, catalogue, day_sums  # noqa: F401
        from casino.books.reports.files import downloads
        from casino.jobs import kinds
        from casino.staff import subjects

        added.register("day sums", day_sums.check)
        kinds.register(downloads.REPORT_JOB, downloads.MAILED_JOB, downloads.BEANCOUNT_JOB)
        subjects.register(subjects.SubjectType(account_codes.SUBJECT, unnamed="The account codes"))
