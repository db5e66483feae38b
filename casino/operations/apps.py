from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "casino.operations"

    def ready(self) -> None:
        from casino.operations import histograms
        from casino.runtime import gate
        from casino.tables import timings

        gate.wait_ended.connect(histograms.count_wait)
        timings.command_ended.connect(histograms.count_command)
        timings.deadline_applied.connect(histograms.count_deadline)
