"""The site as an ASGI application."""

from django.conf import settings

from casino import wsgi
from casino.runtime.bridge import WsgiBridge

application = WsgiBridge(wsgi.application, threads=settings.CASINO_WEB_THREADS)
