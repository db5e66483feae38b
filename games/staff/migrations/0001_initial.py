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
            name="StaffLog",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=ledger.identifiers.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("at", models.DateTimeField()),
                ("action", models.CharField()),
                ("subject_type", models.CharField()),
                ("subject_id", models.CharField()),
                ("reason", models.TextField(blank=True)),
                ("before", models.JSONField(default=dict)),
                ("after", models.JSONField(default=dict)),
                (
                    "actor",
                    models.ForeignKey(
                        help_text="Empty for the system, and for somebody who failed to sign in.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "staff log entry",
                "verbose_name_plural": "staff log",
                "default_permissions": ("view",),
                "indexes": [
                    models.Index(fields=["at"], name="staff_staff_at_f40ebb_idx"),
                    models.Index(fields=["action", "at"], name="staff_staff_action_49d4a0_idx"),
                    models.Index(
                        fields=["subject_id", "at"], name="staff_staff_subject_e20b04_idx"
                    ),
                ],
            },
        ),
    ]
