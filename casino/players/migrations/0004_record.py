import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_drop_lock_standing"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Fingerprint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AlterModelOptions(
            name="player",
            options={
                "default_permissions": ("view", "add"),
                "permissions": [
                    ("edit_player", "Can change a player's details and verification"),
                    ("export_player", "Can download all that is held about a player"),
                    ("erase_player", "Can erase a closed account"),
                    ("move_cash", "Can take deposits and pay withdrawals"),
                    ("request_adjustment", "Can ask for an adjustment to a wallet"),
                    ("approve_adjustment", "Can approve somebody else's adjustment"),
                    ("suspend_player", "Can suspend and reinstate players"),
                    ("protect_player", "Can set limits, time-outs and exclusions"),
                ],
            },
        ),
        migrations.AddField(
            model_name="player",
            name="closed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="country",
            field=models.CharField(blank=True, db_default="", help_text="As ISO 3166, such as IN."),
        ),
        migrations.AddField(
            model_name="player",
            name="date_of_birth",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="display_name",
            field=models.CharField(blank=True, db_default="", help_text="If not the username."),
        ),
        migrations.AddField(
            model_name="player",
            name="email",
            field=models.CharField(blank=True, db_default=""),
        ),
        migrations.AddField(
            model_name="player",
            name="erased_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="external_id",
            field=models.CharField(blank=True, db_default="", help_text="The operator's own id."),
        ),
        migrations.AddField(
            model_name="player",
            name="verification",
            field=models.CharField(
                choices=[
                    ("unverified", "Unverified"),
                    ("pending", "Pending"),
                    ("verified", "Verified"),
                    ("rejected", "Rejected"),
                ],
                db_default="unverified",
                default="unverified",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("external_id", ""), _negated=True),
                fields=("external_id",),
                name="external_id_taken_once",
            ),
        ),
        migrations.AddField(
            model_name="fingerprint",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="fingerprints",
                to="players.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="fingerprint",
            constraint=models.UniqueConstraint(fields=("digest", "player"), name="one_fingerprint"),
        ),
    ]
