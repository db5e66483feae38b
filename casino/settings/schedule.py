"""What Celery beat asks of the workers. A lost, late or doubled message changes no outcome."""

CELERY_BEAT_SCHEDULE = {
    "sweep-deadlines": {
        "task": "games.tables.tasks.sweep_deadlines",
        "schedule": 0.25,
        # A sweep that has waited is worth nothing: a newer one is right behind it.
        "options": {"expires": 2},
    },
    "forget-expired": {"task": "casino.users.tasks.forget_expired", "schedule": 3600},
    "seal-new-rows": {
        "task": "casino.audit.tasks.seal_new_rows",
        "schedule": 30,
        "options": {"expires": 30},
    },
    # Starts the daily audit when it is due, and any whose own message was lost.
    "run-due-audits": {
        "task": "casino.audit.tasks.run_due_audits",
        "schedule": 300,
        "options": {"expires": 300},
    },
    "mark-turnover": {"task": "casino.audit.tasks.mark_turnover", "schedule": 300},
    "forget-old-keys": {"task": "games.api.tasks.forget_old_keys", "schedule": 3600},
}
