from django.apps import AppConfig
from django.core import checks

from casino.play.catalogues import check_operators_words
from casino.runtime.errors import CannotStart


class PlayConfig(AppConfig):
    name = "casino.play"

    def ready(self) -> None:
        if faults := [one.msg for one in check_operators_words() if one.is_serious()]:
            raise CannotStart("\n".join(faults))
        checks.register(check_operators_words)
