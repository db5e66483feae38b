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
            name="Reconciliation",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=ledger.identifiers.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("day", models.DateField()),
                ("since", models.DateTimeField()),
                (
                    "until",
                    models.DateTimeField(
                        help_text="The first moment that the file does not cover."
                    ),
                ),
                ("file_name", models.CharField()),
                ("file_digest", models.CharField(help_text="Its SHA-256.")),
                ("choices", models.JSONField(help_text="How it was read.")),
                ("uploaded_at", models.DateTimeField()),
                ("compared_at", models.DateTimeField(null=True)),
                (
                    "counts",
                    models.JSONField(
                        default=dict, help_text="Of the matched, and of each finding."
                    ),
                ),
                ("notes", models.JSONField(default=list)),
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
                    "uploaded_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": ("view", "add"),
            },
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("different", "Different"),
                            ("only_theirs", "Only in their file"),
                            ("only_ours", "Only here"),
                            ("in_outbox", "Still being sent"),
                            ("other_day", "May be in another day's file"),
                            ("settled", "Settled outside"),
                            ("given_up", "Taken, though given up here"),
                        ]
                    ),
                ),
                (
                    "reference",
                    models.CharField(help_text="The movement's id, or what the file has for one."),
                ),
                ("movement_id", models.UUIDField(db_index=True, null=True)),
                (
                    "row",
                    models.PositiveIntegerField(
                        help_text="As a spreadsheet numbers it.", null=True
                    ),
                ),
                ("ours", models.CharField()),
                ("theirs", models.CharField()),
                ("detail", models.CharField()),
                (
                    "reconciliation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="findings",
                        to="wallets.reconciliation",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
