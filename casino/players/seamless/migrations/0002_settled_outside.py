import datetime

import django.db.models.expressions
import django.db.models.lookups
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0010_test_accounts"),
        ("seamless", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="movement",
            options={
                "default_permissions": ("view",),
                "permissions": [
                    ("handle_movement", "Can send a movement now, or ask to settle it outside")
                ],
            },
        ),
        migrations.AlterField(
            model_name="movement",
            name="state",
            field=models.CharField(
                choices=[
                    ("asking", "Being asked for"),
                    ("in_play", "In play"),
                    ("waiting", "Waiting to be sent"),
                    ("done", "Done"),
                    ("refused", "Refused"),
                    ("given_up", "Given up, and rolled back"),
                    ("settled", "Settled outside"),
                ]
            ),
        ),
        migrations.AddIndex(
            model_name="movement",
            index=models.Index(
                condition=models.Q(
                    django.db.models.lookups.GreaterThan(
                        django.db.models.expressions.CombinedExpression(
                            models.F("ended_at"), "-", models.F("created_at")
                        ),
                        datetime.timedelta(seconds=60),
                    )
                ),
                fields=["operator", "ended_at"],
                name="movement_slow",
            ),
        ),
    ]
