from django.apps import AppConfig


class AdminKitConfig(AppConfig):
    name = "casino.adminkit"
