from django.db import migrations

from ledger.guards import append_only, queue_for_sealing


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial"), ("ledger", "0002_guards")]

    operations = [
        append_only("tables_event"),
        queue_for_sealing("tables_event", "event"),
        append_only("tables_secret"),
    ]
