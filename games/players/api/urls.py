from django.urls import path

from games.players.api import desk, me

urlpatterns = [
    path("players", desk.Players.as_view()),
    path("players/<uuid:id>/deposits", desk.Deposits.as_view()),
    path("players/<uuid:id>/withdrawals", desk.Withdrawals.as_view()),
    path("me", me.Me.as_view()),
    path("me/statement", me.Statement.as_view()),
]
