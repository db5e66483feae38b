from django.core.management import BaseCommand
from django.db import connection

from casino.runtime.management.commands.serve import add_address_arguments
from casino.runtime.serving import Hooks, serve


def report_tables():
    print(f"tables: {bool(connection.introspection.table_names())}")


class Command(BaseCommand):
    def add_arguments(self, parser):
        add_address_arguments(parser)

    def handle(self, *args, host, port, **options):
        hooks = Hooks(
            before_migration=report_tables,
            after_migration=report_tables,
            once_ready=lambda url: print(f"at {url}"),
            companions={"companion": ["-c", "import signal; signal.pause()"]},
        )
        serve(host=host, port=port, hooks=hooks)
