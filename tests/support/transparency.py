"""Long logs, witnesses and receipts for tests."""

from django.db import connection


def add_places(count):
    """Places with no rows behind them, which is all that the tree needs."""
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO audit_placedrow (place, row_id, source, digest)"
            " SELECT n + (SELECT coalesce(max(place), 0) FROM audit_placedrow), id, 3,"
            " sha256(uuid_send(id))"
            " FROM (SELECT n, gen_random_uuid() AS id FROM generate_series(1, %s) n) made",
            [count],
        )
