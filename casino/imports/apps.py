from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "casino.imports"
