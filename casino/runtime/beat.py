import logging
from collections.abc import Callable

from celery.beat import PersistentScheduler

logger = logging.getLogger(__name__)


class Scheduler(PersistentScheduler):
    """Celery forgives only some kinds of damage to its schedule file; this forgives all."""

    schedule_filename: str
    _remove_db: Callable[[], None]

    def setup_schedule(self) -> None:
        try:
            super().setup_schedule()
        except Exception:
            logger.warning("Replacing the damaged schedule file %s.", self.schedule_filename)
            self._store = None
            self._remove_db()
            super().setup_schedule()
