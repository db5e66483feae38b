import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import ledger.identifiers


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="player",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("suspended", models.BooleanField(db_default=False, default=False)),
            ],
            options={
                "permissions": [
                    ("move_cash", "Can take deposits and pay withdrawals"),
                    ("request_adjustment", "Can ask for an adjustment to a wallet"),
                    ("approve_adjustment", "Can approve somebody else's adjustment"),
                    ("suspend_player", "Can suspend and reinstate players"),
                    ("protect_player", "Can set limits, time-outs and exclusions"),
                ],
                "default_permissions": ("view", "add"),
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=ledger.identifiers.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("at", models.DateTimeField()),
                ("text", models.TextField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="notes",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "default_permissions": ("add",),
            },
        ),
        migrations.CreateModel(
            name="Exclusion",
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
                        choices=[("time_out", "Time-out"), ("self_exclusion", "Self-exclusion")]
                    ),
                ),
                ("set_by", models.CharField(choices=[("player", "Player"), ("staff", "Staff")])),
                ("started_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField(help_text="Empty if it never ends.", null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="exclusions",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="FloorStop",
            fields=[
                ("id", models.BooleanField(default=True, primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
                ("reason", models.TextField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", True)), name="one_floor_stop")
                ],
            },
        ),
        migrations.CreateModel(
            name="Limit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("currency", models.CharField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("deposit", "Deposit"), ("wager", "Wager"), ("loss", "Loss")]
                    ),
                ),
                (
                    "period",
                    models.CharField(
                        choices=[("day", "Day"), ("week", "Week"), ("month", "Month")]
                    ),
                ),
                ("set_by", models.CharField(choices=[("player", "Player"), ("staff", "Staff")])),
                ("amount", models.BigIntegerField(null=True)),
                ("next_amount", models.BigIntegerField(null=True)),
                ("loosens_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="limits",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "currency", "kind", "period", "set_by"),
                        name="one_limit_each",
                    )
                ],
            },
        ),
    ]
