import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0005_private_texts"),
    ]

    operations = [
        migrations.CreateModel(
            name="LaunchCode",
            fields=[
                ("digest", models.CharField(primary_key=True, serialize=False)),
                ("expires_at", models.DateTimeField()),
                ("table_id", models.UUIDField(null=True)),
                ("return_url", models.CharField(blank=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "permissions": [("launch_player", "Can launch a player, and sign them out")],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                (
                    "reference",
                    models.CharField(help_text="Its keyed digest, once erased.", unique=True),
                ),
                ("direction", models.CharField(choices=[("in", "In"), ("out", "Out")])),
                ("currency", models.CharField()),
                ("all", models.BooleanField()),
                ("amount", models.BigIntegerField()),
                ("repaid", models.BigIntegerField()),
                ("balance", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "permissions": [
                    ("transfer_money", "Can move money to and from the operator's wallet")
                ],
                "default_permissions": (),
            },
        ),
    ]
