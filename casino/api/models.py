from django.conf import settings
from django.db import models
from django.db.models.functions import Now

_HASH_OF_KEY = models.Func(
    "key", 0, function="hashtextextended", output_field=models.BigIntegerField()
)


class IdempotencyKey(models.Model):
    """A change that was made, and its answer. It commits with the change or not at all."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    key = models.CharField()
    fingerprint = models.CharField(help_text="A keyed hash of the request, which is not stored.")
    answer = models.TextField(db_default="", help_text="As 0.1.0 stored it.")
    packed = models.BinaryField(null=True, help_text="The answer, compressed.")
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        default_permissions = ()
        constraints = [
            # A 64-bit hash halves the index. Two keys that shared one would fail, not mix.
            models.UniqueConstraint("user", _HASH_OF_KEY, name="key_used_once")
        ]

    def __str__(self) -> str:
        return self.key
