from django.apps import AppConfig


class WalletsConfig(AppConfig):
    name = "casino.operators.wallets"

    def ready(self) -> None:
        from casino.jobs import kinds
        from casino.operators.wallets import interventions
        from casino.operators.wallets.reconciling.requests import WALLET_FILES
        from casino.staff import approvals

        approvals.register(interventions.SETTLE_OUTSIDE)
        kinds.register(WALLET_FILES.job)
