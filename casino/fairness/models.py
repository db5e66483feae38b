from django.db import models

from casino.tables.models import Table
from ledger.identifiers import new_id


class Watch(models.Model):
    """How far a table's deals have been held to their odds. Deleted, it starts from a day ago."""

    # No constraints: checking one would lock the table's row, which every wager updates.
    table = models.OneToOneField(
        Table, models.DO_NOTHING, primary_key=True, related_name="+", db_constraint=False
    )
    last_deal = models.UUIDField(null=True)
    tallies = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Watch on {self.table_id}"


class Stray(models.Model):
    """A run of deals in which one measure of a table was too far from its odds to be chance."""

    id = models.UUIDField(primary_key=True, default=new_id)
    table = models.ForeignKey(
        Table, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    noticed_at = models.DateTimeField(db_index=True)
    ended_at = models.DateTimeField(help_text="When the last deal of the run did.")
    measure = models.CharField()
    currency = models.CharField(blank=True, help_text="Empty for a count of results.")
    deals = models.BigIntegerField()
    observed = models.BigIntegerField()
    expected = models.BigIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.measure} at {self.table_id}"
