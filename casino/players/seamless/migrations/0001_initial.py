import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import ledger.identifiers


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0010_test_accounts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Movement",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=ledger.identifiers.new_id, primary_key=True, serialize=False
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("bet", "Bet"), ("win", "Win"), ("rollback", "Rollback")]
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("asking", "Being asked for"),
                            ("in_play", "In play"),
                            ("waiting", "Waiting to be sent"),
                            ("done", "Done"),
                            ("refused", "Refused"),
                            ("given_up", "Given up, and rolled back"),
                        ]
                    ),
                ),
                ("currency", models.CharField()),
                ("amount", models.BigIntegerField()),
                (
                    "is_held",
                    models.BooleanField(
                        help_text="Its amount is, or was, in the player's held account."
                    ),
                ),
                ("round", models.UUIDField(db_index=True)),
                (
                    "bet_id",
                    models.UUIDField(help_text="Of the bet that it pays or rolls back.", null=True),
                ),
                ("deal_id", models.UUIDField(null=True)),
                ("game_code", models.CharField()),
                ("token", models.CharField()),
                ("created_at", models.DateTimeField()),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When it is next sent, or is given up if being asked."
                    ),
                ),
                ("attempts", models.PositiveIntegerField(db_default=0)),
                ("outcome", models.CharField(db_default="")),
                (
                    "ended_at",
                    models.DateTimeField(
                        help_text="When the wallet's answer was recorded.", null=True
                    ),
                ),
                (
                    "operator",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.operator",
                        to_field="code",
                    ),
                ),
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
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Stake",
            fields=[
                ("wager_id", models.UUIDField(primary_key=True, serialize=False)),
                ("is_open", models.BooleanField()),
                (
                    "bet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="stakes",
                        to="seamless.movement",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="WalletLink",
            fields=[
                (
                    "operator",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="wallet",
                        serialize=False,
                        to="players.operator",
                        to_field="code",
                    ),
                ),
                ("url", models.CharField()),
                ("public_key", models.TextField(help_text="The operator's, in PEM.")),
                ("our_public_key", models.TextField()),
                ("our_private_key", models.BinaryField(help_text="Encrypted.")),
                (
                    "set_by",
                    models.ForeignKey(
                        help_text="Who answers for the players that it launches.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="WalletSession",
            fields=[
                (
                    "wallet",
                    models.CharField(
                        help_text="The code of their wallet here.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("currency", models.CharField()),
                ("token", models.CharField()),
                ("game_code", models.CharField()),
                ("balance", models.BigIntegerField(default=0)),
                ("balance_at", models.DateTimeField()),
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
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="movement",
            index=models.Index(fields=["operator", "created_at"], name="movement_of_operator"),
        ),
        migrations.AddIndex(
            model_name="movement",
            index=models.Index(
                condition=models.Q(("state__in", ["asking", "waiting"])),
                fields=["state", "operator", "due_at"],
                name="movement_due",
            ),
        ),
        migrations.AddIndex(
            model_name="movement",
            index=models.Index(
                condition=models.Q(("state", "in_play")),
                fields=["player", "deal_id"],
                name="bet_in_play",
            ),
        ),
    ]
