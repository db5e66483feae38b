"""Transactions by the reference that somebody quotes."""

from django.db.models import Q
from django.db.models.lookups import In

from casino.adminkit.names import as_uuid
from ledger import private_texts
from ledger.short_ids import Brief, quoted_as


def with_reference(text: str) -> Q:
    """In any case. A reference that is an id is also found by its short form."""
    quoted = text.removeprefix("…")
    found = Q(quoted_as("reference", quoted))
    if as_uuid(text):
        found &= Q(reference__iexact=text)
    return found | _kept_privately(quoted, exactly=False)


def with_exact_reference(text: str) -> Q:
    return Q(quoted_as("reference", text), reference=text) | _kept_privately(text, exactly=True)


def _kept_privately(text: str, *, exactly: bool) -> Q:
    tokens = private_texts.tokens_of(text, exactly=exactly)
    return Q(In(Brief("reference"), tokens)) if tokens else Q()
