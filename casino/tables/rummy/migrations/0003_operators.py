import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rummy", "0002_absence"),
    ]

    operations = [
        migrations.AddField(
            model_name="tier",
            name="operators",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(), db_default=[], default=list, size=None
            ),
        ),
    ]
