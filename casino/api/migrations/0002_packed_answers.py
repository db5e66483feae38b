import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("api", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="idempotencykey",
            name="packed",
            field=models.BinaryField(help_text="The answer, compressed.", null=True),
        ),
        migrations.AlterField(
            model_name="idempotencykey",
            name="answer",
            field=models.TextField(db_default="", help_text="As 0.1.0 stored it."),
        ),
        migrations.AlterField(
            model_name="idempotencykey",
            name="created_at",
            field=models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
        ),
    ]
