from django.conf import settings
from django.db import migrations, models

import ledger.short_ids


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0006_linked_accounts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="player",
            index=models.Index(ledger.short_ids.Brief("user_id"), name="player_short_id"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(ledger.short_ids.Brief("external_id"), name="player_external_id"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(ledger.short_ids.Brief("display_name"), name="player_display_name"),
        ),
    ]
