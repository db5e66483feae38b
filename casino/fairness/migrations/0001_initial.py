import django.db.models.deletion
from django.db import migrations, models

import ledger.identifiers


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0015_operators"),
    ]

    operations = [
        migrations.CreateModel(
            name="Watch",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                ("last_deal", models.UUIDField(null=True)),
                ("tallies", models.JSONField(default=dict)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Stray",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=ledger.identifiers.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("noticed_at", models.DateTimeField(db_index=True)),
                ("ended_at", models.DateTimeField(help_text="When the last deal of the run did.")),
                ("measure", models.CharField()),
                (
                    "currency",
                    models.CharField(blank=True, help_text="Empty for a count of results."),
                ),
                ("deals", models.BigIntegerField()),
                ("observed", models.BigIntegerField()),
                ("expected", models.BigIntegerField()),
                (
                    "table",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
