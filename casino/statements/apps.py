from django.apps import AppConfig


class StatementsConfig(AppConfig):
    name = "casino.statements"
