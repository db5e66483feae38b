"""Hands one message to the mail server. No transaction is open meanwhile."""

import logging
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from smtplib import SMTPResponseException
from typing import Any, TypeVar

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.urls import reverse

from casino.operations.models import Mailing
from casino.runtime.errors import CannotStart
from ledger import clock

logger = logging.getLogger(__name__)

# How long a process that dies while sending keeps the others from that message.
CLAIM = timedelta(minutes=5)
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=5), timedelta(minutes=5)

_M = TypeVar("_M", bound=Mailing)


class NoServer(BaseEmailBackend):
    """Without it, `sendtestemail` would try this machine's port 25."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        raise CannotStart("Mail is off. Set EMAIL_URL to turn it on.")


def claimed(mailings: QuerySet[_M]) -> Iterator[_M]:
    """Each that is due, and that this process was the first to take. End its turn with `rest`."""
    due = mailings.filter(try_at__lte=clock.now())
    for id in due.order_by("failures", "try_at").values_list("id", flat=True):
        if due.filter(id=id).update(try_at=clock.now() + CLAIM):
            yield from mailings.model._default_manager.filter(id=id).select_related("user")


def rest(mailing: Mailing, until: datetime, **changes: Any) -> None:
    """Writes only these fields, and nothing if it has been stopped meanwhile."""
    own = type(mailing)._default_manager.filter(id=mailing.id)
    own.update(**{"try_at": until, "failures": 0, "problem": ""} | changes)


def link(path: str) -> str:
    return settings.CASINO_SITE_URL + path


def send(
    mailing: Mailing,
    subject: str,
    paragraphs: list[str],
    file: tuple[str, bytes, str] | None = None,
) -> bool:
    """If it is not accepted, the mailing rests until its next try."""
    why = f"You asked for this mail. To stop it: {link(reverse('admin:mail'))}"
    message = EmailMessage(
        f"[Casino] {subject}",
        "\n\n".join([*paragraphs, why]) + "\n",
        to=[mailing.user.email],
        attachments=[file] if file else None,
        headers={"Auto-Submitted": "auto-generated"},  # so that no absence note answers it
    )
    try:
        message.send()
    except (OSError, ValueError) as error:  # smtplib's and ssl's errors are of the first kind
        problem = _in_words(error)
        logger.warning("%s was not sent, and will be tried again. %s", mailing, problem)
        pause = min(FIRST_RETRY * 2 ** min(mailing.failures, 10), LONGEST_RETRY)
        rest(mailing, clock.now() + pause, failures=mailing.failures + 1, problem=problem)
        return False
    return True


def refusal(code: int) -> str:
    return f"The mail server refused it, with code {code}."


def _in_words(error: Exception) -> str:
    """Without the server's own words, which may quote an address."""
    if isinstance(error, SMTPResponseException):
        return refusal(error.smtp_code)
    if hasattr(error, "recipients"):
        return "The mail server refused the address."
    if isinstance(error, ValueError) and not isinstance(error, OSError):
        return "The address, or DEFAULT_FROM_EMAIL, cannot be used."
    return f"The mail server cannot be reached: {error}."
