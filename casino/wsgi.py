"""The site as a WSGI application. `casino serve` runs casino.asgi, which wraps this."""

import os

from django.core.wsgi import get_wsgi_application

from casino.runtime.keys import require_keys

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
os.environ.setdefault("CASINO_SERVES_PLAYERS", "true")

require_keys()
application = get_wsgi_application()
