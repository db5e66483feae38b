from django.db import models
from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino import urls


class Note(models.Model):
    text = models.TextField()

    class Meta:
        app_label = "benchmarks"

    def __str__(self) -> str:
        return self.text


class OneInsert(APIView):
    authentication_classes = permission_classes = throttle_classes = ()

    def post(self, request: Request) -> Response:
        return Response({"id": Note.objects.create(text=request.data["deal_id"]).pk})


urlpatterns = [path("one-insert", OneInsert.as_view()), *urls.urlpatterns]
