"""django-hordak's transfer, as its manual makes one. It checks no overdraft."""

import os
import random
from collections.abc import Callable

import django
from django.conf import settings
from django.core.management import call_command
from psycopg.conninfo import conninfo_to_dict

from benchmarks.client_loop import Workload, serve_rounds

ACCOUNTS = 100


def transfers() -> Workload:
    from hordak.models import Account, AccountType
    from moneyed import Money

    accounts = [
        Account.objects.create(name="Wallet", type=AccountType.liability, currencies=["EUR"])
        for _ in range(ACCOUNTS)
    ]

    def prepare(count: int) -> Callable[[], object]:
        pairs = [random.sample(accounts, 2) for _ in range(count)]
        return lambda: [source.transfer_to(target, Money(1, "EUR")) for source, target in pairs]

    return prepare


address = conninfo_to_dict(os.environ["DATABASE_URL"])
settings.configure(
    INSTALLED_APPS=["django.contrib.contenttypes", "django.contrib.auth", "mptt", "hordak"],
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.postgresql",
            "NAME": address["dbname"],
            "USER": address["user"],
            "HOST": address["host"],
        }
    },
)
django.setup()
call_command("migrate", "hordak", verbosity=0)
serve_rounds(transfers())
