"""The runs of a table's events that bear on one deal. A whole shoe could be millions."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from django.db.models import Count, Max, Min

from casino.tables.models import Deal, Event
from casino.tables.registry import game_named
from games.core.events import ShuffleRetired, ShufflesTaken


def spans_of(deal: Deal) -> list[range]:
    """Versions, in order: its shuffle's start, its play, its corrections and its secret.

    A match's deal is judged with the match, whose fees are its wagers.
    """
    amending = [kind.type_name() for kind in game_named(deal.table.game).events if kind.amends]
    own = Event.objects.filter(deal_id=deal.id)
    played = own.exclude(type__in=amending)
    whole = Event.objects.filter(match_id=deal.match_id) if deal.match else played
    # With the count, PostgreSQL reads by the deal's index, and not along the table's whole log.
    first = whole.aggregate(at=Min("version"), of=Count("id"))["at"]
    ending = whole if deal.match and deal.match.ended_at else played
    last = ending.aggregate(at=Max("version"), of=Count("id"))["at"]
    if first is None or last is None:
        return []
    of_table = Event.objects.filter(table=deal.table_id)
    # Another deal's correction can be judged only beside that deal.
    others = of_table.filter(version__range=(first, last), type__in=amending)
    versions = set(range(first, last + 1)) - set(others.values_list("version", flat=True))
    versions.update(own.filter(type__in=amending).values_list("version", flat=True))
    if deal.shuffle_id and not deal.match_id:
        in_order = of_table.order_by("version").values_list("version", flat=True)
        taken = in_order.filter(type=ShufflesTaken.type_name(), version__lt=last).last()
        retired = in_order.filter(type=ShuffleRetired.type_name(), version__gt=taken or first)
        versions.update([taken, taken + 1] if taken else [])  # and the start of the shoe
        versions.update(retired.filter(payload__commitment=deal.shuffle_id)[:1])
    return list(_runs(sorted(versions)))


def _runs(versions: Iterable[int]) -> Iterator[range]:
    for _, run in groupby(enumerate(versions), key=lambda pair: pair[1] - pair[0]):
        together = [version for _, version in run]
        yield range(together[0], together[-1] + 1)
