from django.urls import path

from games.tables.api import actions, events, records, tables

urlpatterns = [
    path("tables", tables.Tables.as_view()),
    path("tables/<uuid:id>", tables.OneTable.as_view()),
    path("tables/<uuid:id>/events", events.Events.as_view()),
    *actions.action_routes(),
    path("deals", records.Deals.as_view()),
    path("deals/<uuid:id>", records.OneDeal.as_view()),
    path("matches", records.Matches.as_view()),
    path("matches/<uuid:id>", records.OneMatch.as_view()),
    path("wagers", records.Wagers.as_view()),
]
