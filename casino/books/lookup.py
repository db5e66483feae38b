"""Transactions by the reference that somebody quotes."""

from django.db.models import Q

from casino.adminkit.names import as_uuid
from ledger.short_ids import quoted_as


def with_reference(text: str) -> Q:
    """In any case. A reference that is an id is also found by its short form."""
    found = Q(quoted_as("reference", text.removeprefix("…")))
    return found & Q(reference__iexact=text) if as_uuid(text) else found
