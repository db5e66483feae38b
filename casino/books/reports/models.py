from django.db import models

from ledger.models import Account


class TurnoverMark(models.Model):
    """A table's account's turnover, from its first entry to the one with this number.

    That of stakes is what real players played. That of an income is what test accounts put in it.

    An account's entries commit in order and never change, so a mark cannot go stale. Marks only
    spare the home page from adding entries up again: no report reads them, and all may be deleted.
    """

    # No constraint: checking it would lock the account's row, which every wager updates.
    account = models.ForeignKey(
        Account, models.PROTECT, related_name="+", db_constraint=False, db_index=False
    )
    number = models.BigIntegerField()
    turnover = models.DecimalField(max_digits=38, decimal_places=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["account", "number"], name="marked_once")]

    def __str__(self) -> str:
        return f"Turnover of account {self.account_id} to entry {self.number}"


class DaySum(models.Model):
    """What one kind of `day_sums.Sums` came to on one gaming day. All may be deleted."""

    digest = models.CharField()
    start = models.DateTimeField()
    stop = models.DateTimeField()
    rows = models.JSONField()
    last_entry = models.BigIntegerField()  # no entry up to this id is missing from them

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["digest", "start", "stop"], name="summed_once")
        ]

    def __str__(self) -> str:
        return f"Sums from {self.start}"


class AccountCode(models.Model):
    """What finance's own books call one of our kinds of account. See `account_codes`."""

    key = models.CharField(primary_key=True)
    code = models.CharField()

    class Meta:
        default_permissions = ("change",)

    def __str__(self) -> str:
        return f"{self.key} as {self.code}"
