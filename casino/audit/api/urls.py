from django.urls import path

from casino.audit.api import evidence, ledger, reports
from casino.audit.reports.books import TRIAL_BALANCE

urlpatterns = [
    path("ledger/accounts", ledger.Accounts.as_view()),
    path("ledger/transactions", ledger.Transactions.as_view()),
    path("ledger/transactions/<uuid:id>", ledger.OneTransaction.as_view()),
    path("ledger/trial-balance", reports.report_view(TRIAL_BALANCE)),
    path("ledger/beancount", reports.Beancount.as_view()),
    *reports.report_routes(),
    *evidence.urlpatterns,
]
