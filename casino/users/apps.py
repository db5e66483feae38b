from django.apps import AppConfig
from django.db.models.signals import post_migrate


class UsersConfig(AppConfig):
    name = "casino.users"
    verbose_name = "Access"

    def ready(self) -> None:
        from casino.users.roles import install_roles

        post_migrate.connect(install_roles, sender=self)
