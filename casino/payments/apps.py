from dataclasses import replace

from django.apps import AppConfig


class PaymentsConfig(AppConfig):
    name = "casino.payments"

    def ready(self) -> None:
        from casino.adminkit.values import Terms
        from casino.payments import judging, second_person
        from casino.payments.holdings import HOLDINGS
        from casino.payments.late_payouts import LATE_PAYOUT
        from casino.payments.models import Provider
        from casino.payments.withdrawals import LARGE_WITHDRAWAL, recall
        from casino.players import holdings, screening, sections
        from casino.staff import approvals, subjects

        approvals.register(replace(LARGE_WITHDRAWAL, effect=judging.effect_of))
        approvals.register(replace(LATE_PAYOUT, effect=judging.effect_of_late_payout))
        holdings.register(*HOLDINGS)
        screening.register(
            screening.Screen(
                "payments",
                vet=second_person.vet,
                reconsider=recall,
                suspects=lambda players, currency: (),  # it vets only the desk
            )
        )
        sections.register(judging.SECTION)
        terms = Terms(records={"provider": Provider})
        find = subjects.finder(Provider.objects.all(), lambda provider: provider.name, terms)
        subjects.register(subjects.SubjectType("provider", Provider, find))
