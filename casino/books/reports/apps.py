from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "casino.books.reports"

    def ready(self) -> None:
        from casino.books.reports import account_codes
        from casino.books.reports.files import downloads
        from casino.jobs import kinds
        from casino.staff import subjects

        kinds.register(downloads.REPORT_JOB, downloads.MAILED_JOB, downloads.BEANCOUNT_JOB)
        subjects.register(subjects.SubjectType(account_codes.SUBJECT, unnamed="The account codes"))
