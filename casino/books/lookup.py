"""Transactions by the reference that somebody quotes."""

from django.db.models import Q
from django.db.models.lookups import In

from casino.adminkit.names import as_uuid
from casino.payments.models import Payment
from casino.payments.providers import exactly, in_any_case
from ledger import private_texts
from ledger.short_ids import Brief, quoted_as


def with_reference(text: str) -> Q:
    """In any case. A reference that is an id is also found by its short form.

    A provider's reference finds its payments, whatever the cashier typed for the statement.
    """
    quoted = text.removeprefix("…")
    found = Q(quoted_as("reference", quoted))
    if as_uuid(text):
        found &= Q(reference__iexact=text)
    return found | _kept_privately(quoted, exactly=False) | _paid_under(in_any_case(text))


def with_exact_reference(text: str) -> Q:
    found = Q(quoted_as("reference", text), reference=text)
    return found | _kept_privately(text, exactly=True) | _paid_under(exactly(text))


def _paid_under(reference: Q) -> Q:
    return Q(id__in=list(Payment.objects.filter(reference).values_list("id", flat=True)))


def _kept_privately(text: str, *, exactly: bool) -> Q:
    tokens = private_texts.tokens_of(text, exactly=exactly)
    return Q(In(Brief("reference"), tokens)) if tokens else Q()
