from django.apps import AppConfig
from django.contrib.admin import apps as admin
from django.db.models.signals import post_migrate


class UsersConfig(AppConfig):
    default = True
    name = "casino.users"
    verbose_name = "Access"

    def ready(self) -> None:
        from casino.players import holdings
        from casino.staff import subjects
        from casino.users import by_program
        from casino.users.holdings import PREFERENCES, SIGN_INS
        from casino.users.models import Token, User
        from casino.users.roles import install_roles

        find_tokens = subjects.finder(Token.objects.of_integrations(), lambda one: f"Token {one}")
        post_migrate.connect(install_roles, sender=self)
        by_program.connect()
        holdings.register(SIGN_INS, PREFERENCES)
        subjects.register(subjects.SubjectType("staff", User, subjects.find_people))
        subjects.register(subjects.SubjectType("token", find=find_tokens))
        subjects.register(subjects.SubjectType("stranger", unnamed="An unknown name"))


class BackOfficeConfig(admin.AdminConfig):
    default = False
    default_site = "casino.users.site.BackOffice"
