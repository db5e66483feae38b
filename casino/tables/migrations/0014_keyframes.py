import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0013_report_indexes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Keyframe",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "table",
                        "version",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("version", models.BigIntegerField()),
                ("state", models.BinaryField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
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
