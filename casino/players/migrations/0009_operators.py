from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import ledger.identifiers


def add_first_operator(apps: Any, schema_editor: Any) -> None:
    apps.get_model("players", "Operator").objects.create(code="operator", name="This site")


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0008_write_offs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Operator",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=ledger.identifiers.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("code", models.CharField(unique=True)),
                ("name", models.CharField()),
            ],
            options={
                "permissions": [("manage_operator", "Can add and change operators")],
                "default_permissions": ("view",),
            },
        ),
        migrations.RunPython(add_first_operator, migrations.RunPython.noop),
        migrations.RemoveConstraint(
            model_name="player",
            name="external_id_taken_once",
        ),
        migrations.AddField(
            model_name="player",
            name="operator",
            field=models.ForeignKey(
                db_default="operator",
                db_index=False,
                default="operator",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.operator",
                to_field="code",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["operator", "user"], name="player_of_operator"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("external_id", ""), _negated=True),
                fields=("external_id", "operator"),
                name="external_id_taken_once",
            ),
        ),
    ]
