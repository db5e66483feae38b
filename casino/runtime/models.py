from django.db import models


class DataKey(models.Model):
    """A key that columns are encrypted under, itself encrypted under a shuffle key.

    While two shuffle keys are accepted, there is a row under each.
    """

    pk = models.CompositePrimaryKey("number", "under")
    number = models.PositiveSmallIntegerField()
    under = models.CharField(help_text="A hash by which the shuffle key is known.")
    wrapped = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Data key {self.number}"
