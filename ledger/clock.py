from datetime import datetime

from ledger import sql


def now() -> datetime:
    """The database's clock, which all machines share. Call it as `clock.now()`: tests move it."""
    return sql.run("SELECT clock_timestamp()")[0][0]
