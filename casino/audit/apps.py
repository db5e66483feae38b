from django.apps import AppConfig


class AuditConfig(AppConfig):
    name = "casino.audit"

    def ready(self) -> None:
        from casino.staff import subjects

        subjects.register(subjects.Kind("audit"))
        subjects.register(subjects.Kind("evidence"))
