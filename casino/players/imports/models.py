from django.conf import settings
from django.db import models

from casino.players.models import Player, operator_field
from casino.staff.models import Approval
from games.core.books import FIRST_OPERATOR
from ledger.identifiers import new_id


class Import(models.Model):
    """A file of players. While the file itself is kept, it is the upload with the same id."""

    id = models.UUIDField(primary_key=True, default=new_id)
    operator = operator_field(db_default=FIRST_OPERATOR)
    file_name = models.CharField()
    file_digest = models.CharField(help_text="Its SHA-256.")
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    uploaded_at = models.DateTimeField()
    summary = models.JSONField(null=True, help_text="What it brings, as of its last reading.")
    approval = models.OneToOneField(Approval, models.PROTECT, null=True, related_name="+")
    imported_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ("view", "add")
        permissions = [("approve_import", "Can approve somebody else's import")]

    def __str__(self) -> str:
        return self.file_name


class ImportedPlayer(models.Model):
    """Lets a second run know a player whose details have since been changed, or erased."""

    player = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="+")
    origin = models.ForeignKey(Import, models.PROTECT, related_name="+", db_index=False)
    key = models.UUIDField(unique=True, help_text="A keyed digest of what the file called them.")
    content = models.BinaryField(help_text="Keyed digests of what it said. Empty once erased.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Player {self.player_id} of import {self.origin_id}"
