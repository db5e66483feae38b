from celery import shared_task

from casino.fairness import watch


@shared_task
def watch_the_odds() -> None:
    watch.catch_up()
