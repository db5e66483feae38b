from django.db import migrations, models

from ledger.guards import append_only


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0004_one_order"),
    ]

    operations = [
        migrations.CreateModel(
            name="LogOrigin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin", models.CharField(unique=True)),
                ("public_key", models.CharField(help_text="The seal key when it began.")),
                (
                    "notice",
                    models.TextField(blank=True, help_text="The signed notice of the restore."),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="PartsRoot",
            fields=[
                ("place", models.BigIntegerField(primary_key=True, serialize=False)),
                ("root", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="TreeHead",
            fields=[
                ("id", models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("checkpoint", models.TextField()),
                ("signed_at", models.DateTimeField()),
                ("witnessed", models.TextField(db_default="")),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="TreeNode",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "level",
                        "index",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("index", models.BigIntegerField()),
                ("level", models.SmallIntegerField()),
                ("hash", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="WitnessContact",
            fields=[
                ("key", models.CharField(primary_key=True, serialize=False)),
                ("origin", models.CharField(blank=True)),
                (
                    "size",
                    models.BigIntegerField(
                        default=0, help_text="Of the last tree that it has cosigned."
                    ),
                ),
                ("cosigned_at", models.DateTimeField(null=True)),
                ("asked_at", models.DateTimeField(null=True)),
                ("problem", models.CharField(blank=True)),
                (
                    "refuses",
                    models.BooleanField(default=False, help_text="As against giving no answer."),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        append_only("audit_logorigin"),
        append_only("audit_partsroot"),
        append_only("audit_treenode"),
    ]
