import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0014_keyframes"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="operators",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(),
                db_default=[],
                help_text="It is kept to these.",
                size=None,
            ),
        ),
    ]
