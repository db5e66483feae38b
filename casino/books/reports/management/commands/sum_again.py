from typing import Any

from django.core.management import BaseCommand

from casino.books.reports import day_sums
from casino.books.reports.models import DaySum


class Command(BaseCommand):
    help = "Work out again, from the entries, the sums that reports' pages keep of each day."

    def handle(self, *args: Any, **options: Any) -> None:
        DaySum.objects.all().delete()
        while day_sums.catch_up():
            pass
        self.stdout.write(f"Summed {DaySum.objects.values('start').distinct().count():,} days.")
