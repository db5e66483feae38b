from django.db.models import Q

from casino.adminkit.lists import RecordAdmin
from casino.adminkit.quotes import Quote
from casino.payments import providers


class ReferenceAdmin(RecordAdmin):
    """A list whose search also takes a provider's reference."""

    def matching(self, quote: Quote) -> Q:
        return super().matching(quote) | providers.in_any_case(quote.text)
