from django.db import migrations, models

import ledger.short_ids


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0003_void_reasons"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(ledger.short_ids.Brief("id"), name="deal_short_id"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(ledger.short_ids.Brief("id"), name="match_short_id"),
        ),
    ]
