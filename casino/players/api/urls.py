from django.urls import path

from casino.players.api import desk, me, protection

urlpatterns = [
    path("players", desk.Players.as_view()),
    path("players/<uuid:id>/deposits", desk.Deposits.as_view()),
    path("players/<uuid:id>/withdrawals", desk.Withdrawals.as_view()),
    path("players/<uuid:id>/repayments", desk.Repayments.as_view()),
    path("players/<uuid:id>/limits", protection.PlayerLimits.as_view()),
    path("players/<uuid:id>/exclusion", protection.PlayerExclusion.as_view()),
    path("me/limits", protection.OwnLimits.as_view()),
    path("me/exclusion", protection.OwnExclusion.as_view()),
    path("me", me.Me.as_view()),
    path("me/statement", me.Statement.as_view()),
]
