"""The runs of a table's events that bear on one deal. A whole shoe could be millions."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Max, Min, Q

from casino.tables.models import Deal, Event
from casino.tables.registry import game_named
from games.core.events import ShuffleRetired, ShufflesTaken


def spans_of(deal: Deal) -> list[range]:
    """Versions, in order: its shuffle's start, its play, its corrections and its secret.

    A match's deal is judged with the match, whose fees are its wagers.
    """
    amending = [kind.type_name() for kind in game_named(deal.table.game).events if kind.amends]
    own, is_correction = Q(deal_id=deal.id), Q(type__in=amending)
    played = own & ~is_correction
    whole = Q(match_id=deal.match_id) if deal.match else played
    ending = whole if deal.match and deal.match.ended_at else played
    # With filters, PostgreSQL reads by the deal's index, and not along the table's whole log.
    found = Event.objects.filter(whole if deal.match else own).aggregate(
        first=Min("version", filter=whole),
        last=Max("version", filter=ending),
        corrections=ArrayAgg("version", filter=own & is_correction),
    )
    first, last = found["first"], found["last"]
    if first is None or last is None:
        return []
    of_table = Event.objects.filter(table=deal.table_id)
    # Another deal's correction can be judged only beside that deal.
    others = of_table.filter(is_correction, version__range=(first, last))
    versions = set(range(first, last + 1)) - set(others.values_list("version", flat=True))
    versions.update(found["corrections"] or ())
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
