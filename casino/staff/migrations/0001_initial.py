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
            name="Approval",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=ledger.identifiers.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("kind", models.CharField()),
                ("subject_type", models.CharField()),
                ("subject_id", models.CharField()),
                ("summary", models.CharField()),
                (
                    "facts",
                    models.JSONField(help_text="Pairs of a label and a text, for whoever decides."),
                ),
                ("payload", models.JSONField(help_text="What the kind's function needs.")),
                ("reason", models.TextField()),
                ("requested_at", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="pending",
                    ),
                ),
                ("decided_at", models.DateTimeField(null=True)),
                ("comment", models.TextField(blank=True)),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "requested_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": ("view",),
                "indexes": [
                    models.Index(
                        fields=["status", "requested_at"], name="staff_appro_status_6c3c18_idx"
                    ),
                    models.Index(
                        fields=["subject_id", "requested_at"], name="staff_appro_subject_651ee8_idx"
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("status", "approved"), _negated=True),
                            models.Q(("decided_by", models.F("requested_by")), _negated=True),
                            _connector="OR",
                        ),
                        name="nobody_approves_their_own",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("decided_at", None), ("decided_by", None), ("status", "pending")
                            ),
                            models.Q(
                                models.Q(("status", "pending"), _negated=True),
                                ("decided_at__isnull", False),
                                ("decided_by__isnull", False),
                            ),
                            _connector="OR",
                        ),
                        name="decision_names_its_maker",
                    ),
                ],
            },
        ),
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
