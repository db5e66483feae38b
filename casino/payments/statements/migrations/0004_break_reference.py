from django.conf import settings
from django.db import migrations, models

import ledger.short_ids


class Migration(migrations.Migration):
    dependencies = [
        ("payments", "0003_house_payments"),
        ("players", "0007_search"),
        ("statements", "0003_withdrawal_and_balances"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="break",
            index=models.Index(ledger.short_ids.Brief("reference"), name="break_reference"),
        ),
    ]
