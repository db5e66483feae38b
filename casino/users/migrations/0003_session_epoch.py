from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("users", "0002_guards"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="session_epoch",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                editable=False,
                help_text="Raising it ends every admin session.",
            ),
        ),
    ]
