from django.apps import AppConfig


class BaccaratConfig(AppConfig):
    name = "casino.baccarat"
