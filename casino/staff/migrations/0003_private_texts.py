from django.db import migrations

import ledger.private_fields


class Migration(migrations.Migration):
    dependencies = [
        ("staff", "0002_guards"),
        ("ledger", "0005_private_texts"),
    ]

    operations = [
        migrations.AlterField(
            model_name="approval",
            name="comment",
            field=ledger.private_fields.OpenedTextField(blank=True),
        ),
        migrations.AlterField(
            model_name="approval",
            name="reason",
            field=ledger.private_fields.OpenedTextField(),
        ),
        migrations.AlterField(
            model_name="approval",
            name="summary",
            field=ledger.private_fields.OpenedCharField(),
        ),
        migrations.AlterField(
            model_name="stafflog",
            name="after",
            field=ledger.private_fields.OpenedJSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="stafflog",
            name="reason",
            field=ledger.private_fields.OpenedTextField(blank=True),
        ),
    ]
