"""The site as a WSGI application. `casino serve` runs casino.asgi, which wraps this."""

import os
from typing import Any

import django
from django.core.signals import request_started
from django.db import Error

from casino.runtime.http import outages
from casino.runtime.http.handler import Handler
from casino.runtime.keys.site_keys import require_keys

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
os.environ.setdefault("CASINO_SERVES_PLAYERS", "true")

require_keys()
django.setup(set_prefix=False)

from casino.players.protection import house_rules  # noqa: E402 (models need Django set up)
from casino.runtime import rollbacks  # noqa: E402
from casino.tables import starts  # noqa: E402

rollbacks.watch()


def _log_house_rules(environ: dict[str, Any], **_: Any) -> None:
    """With this process's software, before the first request that they could apply to."""
    if environ["REQUEST_METHOD"] == "POST":
        try:
            starts.note_running()
            house_rules.enter_in_log()
            request_started.disconnect(_log_house_rules)
        except Error as error:  # which the request will meet too, and answer in its own way
            outages.note(error)


request_started.connect(_log_house_rules)
application = Handler()
