from django.db import migrations, models

_OF_A_DEAL = models.Q(deal_id__isnull=False)


class Migration(migrations.Migration):
    dependencies = [("tables", "0010_hidden_cards")]

    operations = [
        migrations.AddIndex(
            "event", models.Index(fields=["deal_id"], condition=_OF_A_DEAL, name="event_of_deal")
        ),
        migrations.RemoveIndex("event", "event_deal"),
    ]
