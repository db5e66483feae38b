"""Providers as the subjects of log entries."""

from casino.payments.models import Provider
from casino.staff.subjects import Found, Kind


def _find_providers(ids: set[str]) -> dict[str, Found]:
    return {str(one.id): Found(one.name) for one in Provider.objects.filter(id__in=ids)}


PROVIDER = Kind("provider", Provider, _find_providers)
