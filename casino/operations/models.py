from django.db import models


class Bucket(models.Model):
    """One step of a histogram, summed over every process of every machine."""

    pk = models.CompositePrimaryKey("histogram", "labels", "up_to")
    histogram = models.CharField()
    labels = models.CharField(help_text="The labels' values, separated by spaces.")
    up_to = models.FloatField(help_text="Seconds. Counts only what is above the step before.")
    count = models.BigIntegerField()
    seconds = models.FloatField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.histogram} {self.labels} up to {self.up_to}"


class KeyPrint(models.Model):
    """A hash by which the database knows the key that its data was written with."""

    name = models.CharField(primary_key=True)
    digest = models.CharField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
