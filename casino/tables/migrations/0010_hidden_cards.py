from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0009_shuffle_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="disclosed",
            field=models.BinaryField(help_text="The key to `hidden`, as its deal ends.", null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="hidden",
            field=models.BinaryField(help_text="The salt and hidden cards, encrypted.", null=True),
        ),
    ]
