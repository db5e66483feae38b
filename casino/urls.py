from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from casino.api.inputs import checked
from casino.operations.health import healthz
from casino.operations.metrics import metrics
from casino.staff.actions.pages import add_pages
from casino.staff.actions.routes import with_actions

api_v1: list[URLPattern | URLResolver] = [
    # A game's own routes come first, so that they can replace the one made for a command.
    path("", include("casino.tables.baccarat.api")),
    path("", include("casino.tables.rummy.api")),
    path("", include("casino.tables.rummy.lobby_api")),
    path("", include("casino.tables.api.urls")),
    path("", include("casino.players.api.urls")),
    path("", include("casino.payments.api.urls")),
    path("", include("casino.players.imports.api")),
    path("", include("casino.payments.statements.api")),
    path("", include("casino.staff.api")),
    path("", include("casino.users.api")),
    path("", include("casino.operators.api")),
    path("", include("casino.operators.wallets.api")),
    path("", include("casino.books.api")),
    path("", include("casino.books.reports.api")),
    path("", include("casino.books.months.api")),
    path("", include("casino.books.samples.api")),
    path("", include("casino.operations.api")),
    path("", include("casino.operations.mail.api")),
    path("", include("casino.home.api")),
    path("", include("casino.operators.feed.api")),
    path("", include("casino.cases.api")),
    path("", include("casino.jobs.api")),
    path("", include("casino.audit.api")),
    path("", include("casino.demo.api")),
    path("", include("casino.tables.stream.api")),
]

add_pages()

urlpatterns = [
    path("api/v1/", include(checked(with_actions(api_v1)))),
    path("api/schema", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs", SpectacularSwaggerSplitView.as_view(url_name="schema")),
    path("hub88/", include("casino.operators.hub88.views")),
    path("healthz", healthz),
    path("metrics", metrics),
    path("", include("casino.play.urls")),
    path("admin/", admin.site.urls),
    path("", RedirectView.as_view(pattern_name="admin:index")),
]

handler404 = "casino.api.errors.not_found"
