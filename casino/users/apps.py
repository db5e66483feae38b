from django.apps import AppConfig
from django.contrib.admin import apps as admin
from django.db.models.signals import post_migrate


class UsersConfig(AppConfig):
    default = True
    name = "casino.users"
    verbose_name = "Access"

    def ready(self) -> None:
        from casino.users.roles import install_roles

        post_migrate.connect(install_roles, sender=self)


class BackOfficeConfig(admin.AdminConfig):
    default = False
    default_site = "casino.users.site.BackOffice"
