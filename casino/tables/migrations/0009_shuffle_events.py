from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0008_leaner_indexes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(
                    (
                        "type__in",
                        ["shuffles_committed", "seed_added", "shuffles_taken", "shuffle_retired"],
                    )
                ),
                fields=["table", "version"],
                name="event_shuffle",
            ),
        ),
    ]
