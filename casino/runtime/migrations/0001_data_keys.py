from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="DataKey",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "number",
                        "under",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("under", models.CharField(help_text="A hash by which the shuffle key is known.")),
                ("wrapped", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
