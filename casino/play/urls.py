from django.urls import path
from django.views.generic import RedirectView

from casino.play.views import checker, client

urlpatterns = [
    path("play", client, name="play"),
    path("play/checker", checker, name="receipt_checker"),
    path("play/", RedirectView.as_view(pattern_name="play", query_string=True)),
]
