from django.urls import path

from casino.tables.api import actions, currencies, events, mine, records, sitting, tables

urlpatterns = [
    path("tables", tables.Tables.as_view()),
    path("tables/<uuid:id>", tables.OneTable.as_view()),
    path("tables/<uuid:id>/exposure", tables.TableExposure.as_view()),
    path("tables/<uuid:id>/events", events.Events.as_view()),
    *actions.action_routes(),
    path("deals", records.Deals.as_view()),
    path("deals/<uuid:id>", records.OneDeal.as_view()),
    path("deals/<uuid:id>/events", events.DealEvents.as_view()),
    path("matches", records.Matches.as_view()),
    path("matches/<uuid:id>", records.OneMatch.as_view()),
    path("wagers", records.Wagers.as_view()),
    path("me/tables", mine.MyTables.as_view()),
    path("me/deals", mine.MyDeals.as_view()),
    path("me/matches", mine.MyMatches.as_view()),
    path("me/wagers", mine.MyWagers.as_view()),
    path("me/session", sitting.OwnSitting.as_view()),
    path("me/session/reality-check", sitting.RealityCheck.as_view()),
    path("currencies", currencies.Currencies.as_view()),
]
