"""Metrics, backups, and what must be done before the data is used."""

import environ

_env = environ.Env()

CASINO_METRICS_TOKEN = _env.str("CASINO_METRICS_TOKEN", default="")
# A folder with pg_dump and psql, for a server that the bundled ones cannot talk to.
CASINO_POSTGRES_PROGRAMS = _env.str("CASINO_POSTGRES_PROGRAMS", default="")
# Names, addresses and networks that webhooks may reach although they are not public.
CASINO_WEBHOOK_PRIVATE_HOSTS = _env.list("CASINO_WEBHOOK_PRIVATE_HOSTS", default=[])
# How the transparency log's origin begins. It is read when the log starts, and at a restore.
CASINO_LOG_NAME = _env.str("CASINO_LOG_NAME", default="casino")
# Each is a witness's verifier key, a space, and its address.
CASINO_WITNESSES = _env.list("CASINO_WITNESSES", default=[])

CASINO_NOTICE_ROLLBACK = "casino.operations.rollbacks.going_back.notice"
CASINO_WATCH_FOR_ROLLBACKS = True

CASINO_SERVING_CHECKS = ["casino.demo.seeding.refuse_to_serve_otherwise"]
CASINO_NOTE_SOFTWARE = "casino.tables.starts.note_running"
# Those that bear on the rules. Each start seals their values for good, so none may be a secret.
CASINO_SEALED_SETTINGS = [
    "CASINO_AUDIT_CYCLE_DAYS",
    "CASINO_BARRED_COUNTRIES",
    "CASINO_CANCEL_WITHDRAWALS",
    "CASINO_COMPLAINT_DAYS",
    "CASINO_DAY_START_HOUR",
    "CASINO_DAY_TIME_ZONE",
    "CASINO_DEMO",
    "CASINO_GAMES",
    "CASINO_LARGE_SUM",
    "CASINO_LARGE_WIN",
    "CASINO_LARGE_WITHDRAWAL",
    "CASINO_LAUNDERING_RULES",
    "CASINO_LEAST_AGE",
    "CASINO_LITTLE_PLAY",
    "CASINO_PLAY_MONEY",
    "CASINO_RETAIN_DAYS",
    "CASINO_SELF_REGISTRATION",
    "CASINO_STAFF_OTP",
    "CASINO_VERIFIED_TO_PLAY",
    "CASINO_VERIFIED_TO_WITHDRAW",
    "INSTALLED_APPS",
]
CASINO_START_STEPS = [
    "casino.evidence.tree.identity.check_settings",
    "casino.runtime.authorities.check_settings",
    "casino.runtime.long_transactions.end_forgotten_ones",
    "casino.operations.seal_key.finish_rotation",
    "casino.operations.key_prints.require_known_keys",
    "casino.users.authenticators.encrypt_keys",
    "casino.tables.storage.reencryption.encrypt_live_hands",
    "casino.operations.backups.restoring.finish_restore",
    "casino.players.protection.exclusions.share",
    "casino.payments.withdrawals.recall_all",
]
