"""What Celery beat asks of the workers. A lost, late or doubled message changes no outcome.

No entry takes `expires`, which needs the machines' clocks to agree: see casino/celery.py.
"""

CASINO_SWEEP_SECONDS = 1  # each sweep stays for the deadlines that fall before the next

CELERY_BEAT_SCHEDULE = {
    "sweep-deadlines": {
        "task": "casino.tables.tasks.sweep_deadlines",
        "schedule": CASINO_SWEEP_SECONDS,
    },
    "match-tickets": {"task": "casino.tables.rummy.tasks.match_tickets", "schedule": 0.25},
    "stand-in-for-matcher": {
        "task": "casino.tables.rummy.tasks.stand_in_for_matcher",
        "schedule": 1,
    },
    "make-keyframes": {"task": "casino.tables.tasks.make_keyframes", "schedule": 2},
    "tidy-lobby": {"task": "casino.tables.rummy.tasks.tidy_lobby", "schedule": 60},
    "hand-down-flagged-pairs": {
        "task": "casino.books.reports.tasks.hand_down_pairs",
        "schedule": 300,
    },
    "open-collusion-cases": {"task": "casino.cases.tasks.open_collusion_cases", "schedule": 300},
    "forget-expired": {"task": "casino.users.tasks.forget_expired", "schedule": 3600},
    "seal-new-rows": {"task": "casino.audit.tasks.seal_new_rows", "schedule": 30},
    "queue-daily-audit": {"task": "casino.audit.tasks.queue_daily_audit", "schedule": 300},
    "run-queued-jobs": {"task": "casino.jobs.tasks.run_queued_jobs", "schedule": 2},
    "forget-expired-jobs": {"task": "casino.jobs.tasks.forget_expired_jobs", "schedule": 600},
    "keep-running-totals": {
        "task": "casino.books.reports.tasks.keep_running_totals",
        "schedule": 300,
    },
    "watch-the-odds": {"task": "casino.fairness.tasks.watch_the_odds", "schedule": 300},
    "forget-old-keys": {"task": "casino.api.tasks.forget_old_keys", "schedule": 3600},
}
