"""The thread of each web process that sends mail. Nothing else ever waits for the mail server."""

import logging
import threading

from django.conf import settings
from django.db import Error, connection

from casino.operations.mail import alerts, reports

logger = logging.getLogger(__name__)

TICK_SECONDS = 3


def keep_mailing(stopping: threading.Event) -> None:
    while settings.CASINO_SENDS_MAIL and not stopping.wait(TICK_SECONDS):
        for send_due in (alerts.send_due, reports.send_due):
            try:
                send_due()
            except Error as error:
                logger.debug("Mail is held up: %s", error)
            except Exception:
                logger.exception("Mail could not be sent.")
            finally:
                connection.close()
