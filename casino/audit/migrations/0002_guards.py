from django.db import migrations

from ledger.guards import append_only


class Migration(migrations.Migration):
    dependencies = [("audit", "0001_initial"), ("ledger", "0002_guards")]

    operations = [append_only("audit_seal"), append_only("audit_sealedrow")]
