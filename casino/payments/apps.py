from django.apps import AppConfig


class PaymentsConfig(AppConfig):
    name = "casino.payments"
