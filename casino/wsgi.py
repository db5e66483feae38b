"""The site as a WSGI application. `casino serve` runs casino.asgi, which wraps this."""

import os

import django

from casino.runtime.handler import Handler
from casino.runtime.keys import require_keys

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
os.environ.setdefault("CASINO_SERVES_PLAYERS", "true")

require_keys()
django.setup(set_prefix=False)
application = Handler()
