from django.core.management import CommandError


class CannotStart(CommandError):
    """Something the operator must put right. It is shown as one sentence, with no traceback."""
