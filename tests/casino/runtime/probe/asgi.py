"""Not casino.wsgi, which needs apps that the probe leaves out."""

import django

from casino.runtime.bridge import WsgiBridge
from casino.runtime.handler import Handler

django.setup(set_prefix=False)
application = WsgiBridge(Handler(), threads=4)
