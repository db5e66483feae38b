from django.apps import AppConfig
from django.core import checks


class OperationsConfig(AppConfig):
    name = "casino.operations"

    def ready(self) -> None:
        from casino.operations import deploy_checks, histograms
        from casino.runtime.http import queueing
        from casino.staff import subjects
        from casino.tables.path import timings

        checks.register(deploy_checks.settings_are_safe, checks.Tags.security, deploy=True)
        checks.register(deploy_checks.database_is_durable, checks.Tags.database, deploy=True)
        subjects.register(subjects.SubjectType("alert"))
        queueing.wait_ended.connect(histograms.count_wait)
        timings.command_ended.connect(histograms.count_command)
        timings.deadline_applied.connect(histograms.count_deadline)
        timings.frames_sent.connect(histograms.count_stream_lag)
