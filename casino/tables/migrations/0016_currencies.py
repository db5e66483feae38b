import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0015_operators"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="currencies",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(),
                db_default=[],
                help_text="Those beside its own.",
                size=None,
            ),
        ),
    ]
