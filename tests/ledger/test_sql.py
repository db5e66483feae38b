import pytest
from django.db import DataError, connection, transaction

from ledger import sql
from ledger.models import UnsealedRow

QUEUE = "INSERT INTO ledger_unsealedrow (source, row_id) VALUES ('ahead', gen_random_uuid())", ()
FAIL = "SELECT 1 / (random() > 2)::int", ()


@pytest.mark.parametrize(
    "text", ['a "b"', "back\\slash", "two\nlines", "NULL", "{a,b}", "", " नवीन "]
)
def test_any_text_reaches_the_database_as_it_is(db, text):
    assert sql.run("SELECT %s::text[]", [sql.as_array([text, "plain"])]) == [([text, "plain"],)]


@pytest.mark.parametrize(
    "count",
    [
        lambda: sql.run("SELECT count(*) FROM ledger_unsealedrow WHERE source = 'ahead'")[0][0],
        lambda: UnsealedRow.objects.filter(source="ahead").count(),
    ],
    ids=["prepared", "orm"],
)
def test_a_query_sees_what_was_sent_ahead_of_it(db, count):
    for expected in (1, 2):  # the second time, the statements are prepared already
        with sql.meanwhile([QUEUE]):
            assert count() == expected


@pytest.mark.parametrize(
    "block",
    [lambda: None, lambda: sql.together([QUEUE], commit=True), UnsealedRow.objects.count],
    ids=["nothing", "commit", "orm"],
)
def test_a_failure_of_what_was_sent_ahead_is_raised_and_undoes_the_rest(db, block):
    with pytest.raises(DataError), transaction.atomic(), sql.meanwhile([QUEUE, FAIL]):
        block()
    assert not UnsealedRow.objects.filter(source="ahead").exists()


def test_an_error_in_the_block_leaves_the_connection_usable(db):
    session = connection.connection
    with pytest.raises(KeyError), transaction.atomic(), sql.meanwhile([QUEUE]):
        raise KeyError
    assert not UnsealedRow.objects.filter(source="ahead").exists()
    assert connection.connection is session
