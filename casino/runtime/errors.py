from ledger.failures import Failure, failure_of


class CannotStart(Exception):
    """Something the operator must put right. It is shown as one sentence, with no traceback."""


def is_database_outage(error: BaseException | None) -> bool:
    return failure_of(error) is Failure.OUTAGE
