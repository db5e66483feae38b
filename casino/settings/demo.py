"""`casino demo` sets this."""

import environ

CASINO_DEMO = environ.Env().bool("CASINO_DEMO", default=False)
