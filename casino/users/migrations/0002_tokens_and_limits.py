import django.db.models.deletion
import django.db.models.functions.datetime
from django.conf import settings
from django.db import migrations, models

import ledger.identifiers


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("users", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Allowance",
            fields=[
                ("caller", models.CharField(primary_key=True, serialize=False)),
                ("whole_again_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=ledger.identifiers.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("digest", models.CharField(unique=True)),
                ("name", models.CharField(blank=True)),
                (
                    "scopes",
                    models.JSONField(
                        help_text="Null for a sign-in, which is not narrowed.", null=True
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("expires_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name": "integration token",
                "permissions": [("issue_token", "Can issue and revoke integration tokens")],
                "default_permissions": ("view",),
            },
        ),
        migrations.AlterModelOptions(
            name="user",
            options={
                "default_permissions": ("view",),
                "permissions": [
                    ("manage_staff", "Can add staff, set their roles and reset their sign-in"),
                    ("unlock_user", "Can lift a lock-out"),
                    ("reset_player_password", "Can give a player a new password"),
                ],
            },
        ),
        migrations.AlterModelManagers(
            name="user",
            managers=[],
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.CheckConstraint(
                condition=models.Q(("is_staff", True), ("is_superuser", False), _connector="OR"),
                name="administrators_are_staff",
            ),
        ),
        migrations.AddField(
            model_name="token",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tokens",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
