from django.db import migrations

from ledger.guards import append_only, queue_for_sealing


class Migration(migrations.Migration):
    dependencies = [("staff", "0001_initial"), ("ledger", "0002_guards")]

    operations = [
        append_only("staff_stafflog"),
        queue_for_sealing("staff_stafflog", "staff_log"),
    ]
