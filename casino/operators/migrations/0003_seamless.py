from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operators", "0002_operators"),
    ]

    operations = [
        migrations.AddField(
            model_name="launchcode",
            name="currency",
            field=models.CharField(blank=True, db_default=""),
        ),
    ]
