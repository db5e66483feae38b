from django.urls import path

from casino.payments.api import payments, providers, withdrawals

urlpatterns = [
    path("providers", providers.Providers.as_view()),
    path("providers/<str:code>/balances", providers.Balances.as_view()),
    path("providers/<str:code>/settlements", providers.Settlements.as_view()),
    path("providers/<str:code>/fees", providers.Fees.as_view()),
    path("payments", payments.Payments.as_view()),
    path("me/withdrawal-requests", withdrawals.OwnRequests.as_view()),
    path("withdrawal-requests", withdrawals.Requests.as_view()),
    path("withdrawal-requests/<uuid:id>", withdrawals.OneRequest.as_view()),
    path("withdrawal-requests/<uuid:id>/cancel", withdrawals.Cancel.as_view()),
]
