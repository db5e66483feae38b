"""The barest DRF view that writes, as a WSGI application with no middleware."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from psycopg.conninfo import conninfo_to_dict

_address = conninfo_to_dict(os.environ["DATABASE_URL"])
settings.configure(
    SECRET_KEY="only for a benchmark",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    REST_FRAMEWORK={"DEFAULT_AUTHENTICATION_CLASSES": [], "UNAUTHENTICATED_USER": None},
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.postgresql",
            "NAME": _address.pop("dbname"),
            "OPTIONS": _address,
            "CONN_MAX_AGE": None,
        }
    },
)
application = get_wsgi_application()

from django.db import models  # noqa: E402
from django.urls import path  # noqa: E402
from rest_framework.request import Request  # noqa: E402
from rest_framework.response import Response  # noqa: E402
from rest_framework.views import APIView  # noqa: E402


class Note(models.Model):
    text = models.TextField()

    class Meta:
        app_label = "benchmarks"

    def __str__(self) -> str:
        return self.text


class OneInsert(APIView):
    def post(self, request: Request) -> Response:
        return Response({"id": Note.objects.create(text=request.data["deal_id"]).pk})


urlpatterns = [path("one-insert", OneInsert.as_view())]
