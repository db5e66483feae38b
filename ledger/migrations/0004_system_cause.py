from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0003_references"),
    ]

    operations = [
        migrations.AlterField(
            model_name="transaction",
            name="cause_type",
            field=models.CharField(
                choices=[("event", "Event"), ("person", "Person"), ("system", "System")]
            ),
        ),
    ]
