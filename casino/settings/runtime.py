"""The data folder, keys, database and broker. Importing this reads, and never creates."""

import secrets
from typing import cast

import environ

from casino.runtime.connections import WatchedConnection
from casino.runtime.environment import (
    database_from_url,
    database_limits,
    usable_cores,
    whole_number,
)
from casino.runtime.folder import DataFolder
from casino.runtime.keys.site_keys import KEY_FILES, read_keys
from casino.runtime.processes.postgres import EmbeddedPostgres
from casino.settings.logs import *  # noqa: F403
from casino.settings.security import *  # noqa: F403

_env = environ.Env()
_folder = DataFolder.from_environment()
_keys = read_keys(_folder)

CASINO_DATA_DIR = _folder.path

# The stand-ins serve commands that touch no data. All others load real keys or refuse to run.
SECRET_KEY = str(_keys.get("SECRET_KEY") or secrets.token_hex(32))
CASINO_SHUFFLE_KEY = cast(bytes, _keys.get("CASINO_SHUFFLE_KEY", b""))
CASINO_SEAL_KEY = cast(bytes, _keys.get("CASINO_SEAL_KEY", b""))
CASINO_MISSING_KEYS = [name for name in KEY_FILES if name not in _keys]

ASGI_APPLICATION = "casino.asgi.application"
# Each may take a pool of connections, so past four the operator decides.
CASINO_WEB_PROCESSES = whole_number("CASINO_WEB_PROCESSES", default=min(usable_cores(), 4))
CASINO_WEB_THREADS = whole_number("CASINO_WEB_THREADS", default=8)
CASINO_STREAMS_PER_USER = whole_number("CASINO_STREAMS_PER_USER", default=100)
# Under half of a process's connections, since each listener needs another for its requests.
CASINO_STREAMS_PER_PROCESS = 6000
CASINO_WORKER_THREADS = whole_number("CASINO_WORKER_THREADS", default=4)

CASINO_EMBEDDED_DATABASE = not _env.str("DATABASE_URL", default="")
CASINO_DATABASE_URL = _env.str("DATABASE_URL", default="") or EmbeddedPostgres(_folder).url
_database = database_from_url(CASINO_DATABASE_URL)
CASINO_DATABASE_LIMITS_SECONDS = database_limits(
    serves_players=_env.bool("CASINO_SERVES_PLAYERS", default=False)
)
# Beside the API's threads: the other lanes', the streams' and the heartbeat's.
_pool_size = max(CASINO_WEB_THREADS, CASINO_WORKER_THREADS) + 24
# Each web process, the three workers and the feed have a pool. The rest is for commands.
CASINO_EMBEDDED_CONNECTIONS = (CASINO_WEB_PROCESSES + 4) * _pool_size + 40
CASINO_LOW_DISK_MB = whole_number("CASINO_LOW_DISK_MB", default=5000, least=0)
DATABASES = {
    "default": {
        **_database,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            "connect_timeout": 5,
            **_database["OPTIONS"],
            "pool": {
                "min_size": 1,
                "connection_class": WatchedConnection,
                "max_size": _pool_size,
                # One unused connection is closed this often. Only the embedded server is sure to
                # have room for all of them; elsewhere another process may be waiting for it.
                "max_idle": 20 if CASINO_EMBEDDED_DATABASE else 2,
                "timeout": 3,
                # Giving up early keeps the pause between attempts short during a long outage.
                "reconnect_timeout": 2,
            },
        },
    }
}

# For a web process that stops to pass its streams on. Only a database server has other machines.
CASINO_HANDOVER_SECONDS = 0 if CASINO_EMBEDDED_DATABASE else 18

CASINO_EMBEDDED_BROKER = not _env.str("CELERY_BROKER_URL", default="")
CELERY_BROKER_URL = _env.str("CELERY_BROKER_URL", default="") or "filesystem://localhost"
if CASINO_EMBEDDED_BROKER:
    CELERY_BROKER_TRANSPORT = "casino.runtime.processes.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(_folder.broker),
        "data_folder_out": str(_folder.broker),
        "control_folder": str(_folder.broker),
        "polling_interval": 0.1,
    }
# Celery's pauses would grow to half a minute; it is quicker to exit and be started again.
CELERY_BROKER_CONNECTION_MAX_RETRIES = 2
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
# `serve` gives each queue a process of its own, so that slow work never delays a turn.
CASINO_DEADLINE_QUEUE = "deadlines"
CASINO_LOBBY_QUEUE = "lobby"
CELERY_TASK_DEFAULT_QUEUE = "celery"
CELERY_TASK_QUEUES = {
    name: {"exchange": name, "routing_key": name}
    for name in (CASINO_DEADLINE_QUEUE, CASINO_LOBBY_QUEUE, CELERY_TASK_DEFAULT_QUEUE)
}
CELERY_TASK_ROUTES = {
    "casino.tables.tasks.sweep_deadlines": {"queue": CASINO_DEADLINE_QUEUE},
    "casino.tables.rummy.tasks.match_tickets": {"queue": CASINO_LOBBY_QUEUE},
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = CASINO_WORKER_THREADS
# No limit: threads acknowledge only when the consumer next wakes, so at a limit it stalls.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_TIMER_PRECISION = 0.1  # a shutdown waits out the timer's sleep
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "casino.runtime.processes.beat:Scheduler"
CELERY_BEAT_SCHEDULE_FILENAME = str(_folder.run / "beat-schedule")
