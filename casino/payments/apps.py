from django.apps import AppConfig


class PaymentsConfig(AppConfig):
    name = "casino.payments"

    def ready(self) -> None:
        from casino.payments.holdings import HOLDINGS
        from casino.payments.withdrawals import LARGE_WITHDRAWAL
        from casino.players import holdings
        from casino.staff import approvals

        approvals.register(LARGE_WITHDRAWAL)
        holdings.register(*HOLDINGS)
