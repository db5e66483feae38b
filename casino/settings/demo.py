"""`casino demo` sets this for the processes that it starts."""

import environ

CASINO_DEMO = environ.Env().bool("CASINO_DEMO", default=False)
