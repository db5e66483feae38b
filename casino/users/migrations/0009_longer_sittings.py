from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("users", "0008_sittings"),
    ]

    operations = [
        migrations.AddField(
            model_name="token",
            name="sitting_began_at",
            field=models.DateTimeField(
                help_text="If it carries on the sitting of an earlier sign-in.", null=True
            ),
        ),
    ]
