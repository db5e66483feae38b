from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "casino.imports"

    def ready(self) -> None:
        from casino.imports import requests, running
        from casino.imports.holdings import IMPORTS
        from casino.imports.models import Import
        from casino.jobs import kinds
        from casino.players import holdings
        from casino.staff import approvals, subjects

        find = subjects.finder(Import.objects.all())
        approvals.register(requests.IMPORT)
        holdings.register(IMPORTS)
        kinds.register(requests.CHECK, requests.RUN)
        subjects.register(subjects.Kind(running.SUBJECT, Import, find))
