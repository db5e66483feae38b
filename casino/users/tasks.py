from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from casino.users import throttling, tokens


@shared_task(name="casino.users.tasks.forget_expired")
def forget_expired() -> None:
    tokens.forget_expired()
    throttling.forget_idle_callers()
    SessionStore.clear_expired()
