import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import ledger.identifiers


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("process", models.CharField(primary_key=True, serialize=False)),
                ("alive_since", models.DateTimeField()),
                ("seen_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                ("commitment", models.CharField(primary_key=True, serialize=False)),
                ("ciphertext", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=ledger.identifiers.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField()),
                ("game", models.CharField()),
                ("currency", models.CharField()),
                ("created_at", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("closed", "Closed"),
                            ("open", "Open"),
                            ("paused", "Paused"),
                            ("closing", "Closing"),
                        ]
                    ),
                ),
                ("version", models.BigIntegerField()),
                ("head", models.CharField(help_text="The hash of the last event.")),
                (
                    "snapshot",
                    models.TextField(
                        help_text="Holds live hands: show it only through a game's view."
                    ),
                ),
                ("deadline", models.DateTimeField(null=True)),
                ("deadline_failures", models.PositiveSmallIntegerField(db_default=0)),
                ("stake", models.BigIntegerField(help_text="The least that it costs to play.")),
                ("free_seats", models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                "permissions": [
                    ("manage_table", "Can create, change, open, pause, close and void tables"),
                    ("deal_cards", "Can run a dealer's table"),
                ],
                "default_permissions": ("view",),
                "indexes": [
                    models.Index(
                        condition=models.Q(("deadline__isnull", False)),
                        fields=["deadline"],
                        name="table_due",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Shuffle",
            fields=[
                (
                    "id",
                    models.CharField(primary_key=True, serialize=False, verbose_name="commitment"),
                ),
                ("seeds", models.JSONField()),
                ("secret", models.CharField(blank=True, help_text="Empty until it is published.")),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="shuffles",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("tiebreak", "Tiebreak"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ]
                    ),
                ),
                ("rules", models.JSONField()),
                ("summary", models.JSONField()),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=ledger.identifiers.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("version", models.BigIntegerField()),
                ("type", models.CharField()),
                ("schema_version", models.PositiveSmallIntegerField()),
                (
                    "payload",
                    models.JSONField(
                        help_text="Holds live hands: show it only through `visibility`."
                    ),
                ),
                ("at", models.DateTimeField()),
                ("deal_id", models.UUIDField(null=True)),
                ("match_id", models.UUIDField(null=True)),
                ("salt", models.CharField()),
                ("digest", models.CharField()),
                ("previous", models.CharField()),
                ("hash", models.CharField()),
                (
                    "actor",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "permissions": [("audit_log", "Can see who caused each event, and its hashes")],
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField(help_text="In its shoe or match.")),
                (
                    "status",
                    models.CharField(
                        choices=[("running", "Running"), ("finished", "Finished"), ("void", "Void")]
                    ),
                ),
                ("rules", models.JSONField()),
                (
                    "players",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.UUIDField(),
                        help_text="Those who hold private cards.",
                        size=None,
                    ),
                ),
                ("result", models.JSONField(null=True)),
                (
                    "cards",
                    models.JSONField(
                        help_text="Only for viewers that `visibility` allows.", null=True
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="deals",
                        to="tables.match",
                    ),
                ),
                (
                    "shuffle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="deals",
                        to="tables.shuffle",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="deals",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Wager",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("spot", models.CharField()),
                ("amount", models.BigIntegerField()),
                ("currency", models.CharField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("pushed", "Pushed"),
                            ("cancelled", "Cancelled"),
                            ("void", "Void"),
                        ]
                    ),
                ),
                (
                    "payout",
                    models.BigIntegerField(
                        help_text="Stake included, commission taken off.", null=True
                    ),
                ),
                ("commission", models.BigIntegerField(null=True)),
                ("placed_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "deal",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wagers",
                        to="tables.deal",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wagers",
                        to="tables.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wagers",
                        to="players.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wagers",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "default_permissions": ("view",),
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["table", "id"], name="tables_matc_table_i_323a3b_idx"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["started_at"], name="tables_matc_started_bc1aa4_idx"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["at"], name="tables_even_at_3d71f7_idx"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("deal_id__isnull", False)),
                fields=["deal_id", "version"],
                name="event_deal",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("match_id__isnull", False)),
                fields=["match_id"],
                name="event_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("table", "version"), name="event_version"),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(fields=["table", "id"], name="tables_deal_table_i_1a9dca_idx"),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(fields=["started_at"], name="tables_deal_started_c074e5_idx"),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("status", "running")),
                fields=["started_at"],
                name="deal_running",
            ),
        ),
        migrations.AddIndex(
            model_name="wager",
            index=models.Index(
                condition=models.Q(("status", "open")),
                fields=["table", "player"],
                name="wager_open",
            ),
        ),
        migrations.AddIndex(
            model_name="wager",
            index=models.Index(
                condition=models.Q(("status", "open")), fields=["player"], name="wager_in_play"
            ),
        ),
        migrations.AddIndex(
            model_name="wager",
            index=models.Index(
                fields=["player", "placed_at"], name="tables_wage_player__ec8fed_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="wager",
            index=models.Index(
                condition=models.Q(("closed_at__isnull", False)),
                fields=["closed_at"],
                name="wager_closed",
            ),
        ),
    ]
