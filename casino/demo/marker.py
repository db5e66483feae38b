"""Keeps made-up money, and printed passwords, out of a real database."""

from casino.runtime import database
from casino.runtime.errors import CannotStart

IS_SOMEONE_ELSES = """
    SELECT to_regclass('demo_marker') IS NULL
        AND EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema())
"""


def claim_database() -> None:
    """Marks an empty database as a demo's. Runs before migration, so it is no Django model."""
    with database.connect() as session:
        if session.execute(IS_SOMEONE_ELSES).fetchone() == (True,):
            raise CannotStart(
                "This database is not a demo's; unset DATABASE_URL, "
                "or set CASINO_DATA_DIR to a new folder."
            )
        session.execute("CREATE TABLE IF NOT EXISTS demo_marker ()")
