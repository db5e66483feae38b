import uuid

from celery import shared_task
from django.contrib.auth.models import Group
from django.http import HttpResponse, JsonResponse
from django.urls import path


@shared_task(name="probe.tick")
def tick():
    Group.objects.create(name=uuid.uuid4())


@shared_task(name="probe.errand")
def errand():
    """Not on the schedule, whose backlog is answered by one run."""
    tick.run()


def health(request):
    ticks = Group.objects.count()
    return JsonResponse({"ticks": ticks}, status=200 if ticks else 503)


def burst(request):
    for _ in range(int(request.GET["tasks"])):
        errand.delay()
    return HttpResponse()


def crash(request):
    raise RuntimeError("Could not use redis://casino:hunter2@localhost")


urlpatterns = [path("healthz", health), path("burst", burst), path("crash", crash)]
