from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "casino.reports"

    def ready(self) -> None:
        from casino.jobs import kinds
        from casino.reports import downloads

        kinds.register(downloads.REPORT_JOB, downloads.BEANCOUNT_JOB)
