from django.db import migrations, models

import ledger.short_ids


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0002_guards"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="transaction",
            index=models.Index(ledger.short_ids.Brief("reference"), name="transaction_reference"),
        ),
    ]
