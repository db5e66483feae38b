from django.urls import path

from casino.players.api import me, protection, record

urlpatterns = [
    path("players", record.Players.as_view()),
    path("players/<uuid:id>", record.OnePlayer.as_view()),
    path("players/<uuid:id>/export", record.PlayerExport.as_view()),
    path("players/<uuid:id>/staff-texts", record.StaffTexts.as_view()),
    path("players/<uuid:id>/limits", protection.Limits.as_view()),
    path("players/<uuid:id>/exclusion", protection.Exclusions.as_view()),
    path("me/export", record.OwnExport.as_view()),
    path("me/limits", protection.OwnLimits.as_view()),
    path("me/exclusion", protection.OwnExclusion.as_view()),
    path("me", me.Me.as_view()),
    path("me/play-money", me.PlayMoney.as_view()),
    path("me/statement", me.Statement.as_view()),
]
