import signal

from django.core.management import BaseCommand


class Command(BaseCommand):
    """Stands in for the product's sequencer, which `serve` starts and this site lacks."""

    def handle(self, *args, **options):
        signal.pause()
