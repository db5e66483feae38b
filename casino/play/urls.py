from django.urls import path
from django.views.generic import RedirectView

from casino.play.views import client

urlpatterns = [
    path("play", client, name="play"),
    path("play/", RedirectView.as_view(pattern_name="play")),
]
