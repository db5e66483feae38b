"""The data folder, keys, database and broker. Importing this reads, and never creates."""

import secrets

import environ

from casino.runtime.environment import database_from_url, whole_number
from casino.runtime.folder import DataFolder
from casino.runtime.keys import read_keys
from casino.runtime.postgres import EmbeddedPostgres

_env = environ.Env()
_folder = DataFolder.from_environment()
_keys = read_keys(_folder)

DEBUG = _env.bool("DEBUG", default=False)
CASINO_DATA_DIR = _folder.path

# The stand-ins serve commands that touch no data. All others load real keys or refuse to run.
SECRET_KEY = _keys.get("SECRET_KEY") or secrets.token_hex(32)
CASINO_SHUFFLE_KEY = _keys.get("CASINO_SHUFFLE_KEY", b"")
CASINO_SEAL_KEY = _keys.get("CASINO_SEAL_KEY", b"")

CASINO_WEB_PROCESSES = whole_number("CASINO_WEB_PROCESSES", default=1)
CASINO_WEB_THREADS = whole_number("CASINO_WEB_THREADS", default=8)
CASINO_WORKER_THREADS = whole_number("CASINO_WORKER_THREADS", default=4)

CASINO_EMBEDDED_DATABASE = not _env.str("DATABASE_URL", default="")
CASINO_DATABASE_URL = _env.str("DATABASE_URL", default="") or EmbeddedPostgres(_folder).url
_database = database_from_url(CASINO_DATABASE_URL)
DATABASES = {
    "default": {
        **_database,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            "connect_timeout": 5,
            **_database["OPTIONS"],
            # Django turns prepared statements off; the command path's own cursors use them.
            "prepare_threshold": 5,
            "pool": {
                "min_size": 1,
                "max_size": max(CASINO_WEB_THREADS, CASINO_WORKER_THREADS) + 8,
                "timeout": 3,
                # Giving up early keeps the pause between attempts short during a long outage.
                "reconnect_timeout": 2,
            },
        },
    }
}
