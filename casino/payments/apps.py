from dataclasses import replace

from django.apps import AppConfig


class PaymentsConfig(AppConfig):
    name = "casino.payments"

    def ready(self) -> None:
        from casino.payments import judging
        from casino.payments.holdings import HOLDINGS
        from casino.payments.models import Provider
        from casino.payments.withdrawals import LARGE_WITHDRAWAL
        from casino.players import holdings, sections
        from casino.staff import approvals, subjects

        approvals.register(replace(LARGE_WITHDRAWAL, effect=judging.effect_of))
        holdings.register(*HOLDINGS)
        sections.register(judging.SECTION)
        find = subjects.finder(Provider.objects.all(), lambda provider: provider.name)
        subjects.register(subjects.Kind("provider", Provider, find))
