from django.db import migrations

import ledger.private_fields


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_record"),
        ("ledger", "0005_private_texts"),
    ]

    operations = [
        migrations.AlterField(
            model_name="note",
            name="text",
            field=ledger.private_fields.OpenedTextField(),
        ),
    ]
