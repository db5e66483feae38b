"""A report obeys every filter that it takes."""

from datetime import UTC, date, datetime
from unittest.mock import patch
from uuid import uuid4

import pytest
from msgspec.structs import replace

from casino.books.reports import entries, queries
from casino.books.reports.catalogue import REPORTS
from casino.books.reports.filters import Filters

VALUES = {
    "first_day": date(2025, 3, 1),
    "last_day": date(2025, 3, 2),
    "until": datetime(2025, 3, 2, tzinfo=UTC),
    "currency": "INR",
    "game": "rummy",
    "figure": "large_wins",
    "min_deals": 7,
    "only": "won",
    "money": "real",
}


def asked_of_the_database(report, filters):
    """Each statement, with the values that it names. Some reports run one to make the next."""
    whole = {"days": [], "starts": [filters.start], "stops": [filters.end]}
    with (
        patch.object(queries, "stream", return_value=[]) as stream,
        patch.object(entries, "spans", return_value=whole),  # an empty ledger has none
    ):
        select = report.select(filters)
    last = select.text, entries.parameters(filters) | dict(select.values)
    return [
        (text, {name: one for name, one in values.items() if f"%({name})s" in text})
        for text, values in (*(call.args for call in stream.call_args_list), last)
    ]


# The statement's filters name one account together: test_unknown_input.py has their conflicts.
@pytest.mark.parametrize("slug", sorted(REPORTS.keys() - {"statement"}))
def test_each_filter_changes_the_query_whatever_others_are_given(db, slug):
    report = REPORTS[slug]
    every = Filters(**{name: VALUES.get(name) or str(uuid4()) for name in report.takes})
    ignored = []
    for name in report.takes:
        # Of two ends, the earlier counts.
        given = replace(every, until=None) if name == "last_day" else every
        without = replace(given, **{name: None})
        if asked_of_the_database(report, given) == asked_of_the_database(report, without):
            ignored.append(name)
    assert ignored == []
