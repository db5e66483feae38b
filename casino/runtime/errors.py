class CannotStart(Exception):
    """Something the operator must put right. It is shown as one sentence, with no traceback."""
