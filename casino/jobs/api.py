"""The caller's own jobs. Each kind has its route that starts one."""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import routes
from casino.api.files import FileView
from casino.api.formats import record_of
from casino.api.paging import ListView
from casino.api.permissions import NOT_ALLOWED
from casino.jobs import kinds, requests
from casino.jobs.models import Job


class BackgroundJob(Struct, frozen=True):
    """`status` is queued, running, done or failed. `done` and `total` count rows."""

    id: UUID
    kind: str
    title: str
    status: str
    done: int
    total: int | None
    problem: str
    file_name: str
    size_bytes: int
    requested_at: datetime
    finished_at: datetime | None
    expires_at: datetime | None


def job_answer(job: Job) -> BackgroundJob:
    return record_of(job, BackgroundJob)


class _HasJobs(BasePermission):
    message = NOT_ALLOWED

    def has_permission(self, request: Request, view: APIView) -> bool:
        return bool(kinds.open_to(request.user))


def _own_job(request: Request, id: UUID) -> Job:
    return get_object_or_404(Job.objects.of(request.user), id=id)


@routes.lists("Your jobs, newest first", job_answer)
class Jobs(ListView):
    permission_classes = [_HasJobs]

    def get_queryset(self) -> QuerySet[Job]:
        return Job.objects.of(self.request.user)


class OneJob(APIView):
    permission_classes = [_HasJobs]

    @routes.reads("A job and its progress")
    def get(self, request: Request, id: UUID) -> BackgroundJob:
        return job_answer(_own_job(request, id))


# One route serves every kind of job, so it is the file's name that tells its format.
ANY_FILE = "application/octet-stream"


class JobFile(FileView):
    permission_classes = [_HasJobs]

    @extend_schema(
        summary="The file of a job that is done",
        responses={(200, ANY_FILE): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, id: UUID) -> StreamingHttpResponse:
        response = requests.download(_own_job(request, id))
        response["Content-Type"] = ANY_FILE
        return response


class DeleteJob(APIView):
    permission_classes = [_HasJobs]

    @extend_schema(summary="Cancel a job, or delete its file", request=None, responses={204: None})
    def post(self, request: Request, id: UUID) -> Response:
        requests.delete(_own_job(request, id))
        return Response(status=204)


class RetryJob(APIView):
    permission_classes = [_HasJobs]

    @routes.changes("Try a failed job again. A new job takes its place", status=201)
    def post(self, request: Request, id: UUID) -> BackgroundJob:
        return job_answer(requests.try_again(_own_job(request, id), by=request.user))


urlpatterns = [
    path("jobs", Jobs.as_view()),
    path("jobs/<uuid:id>", OneJob.as_view()),
    path("jobs/<uuid:id>/file", JobFile.as_view()),
    path("jobs/<uuid:id>/delete", DeleteJob.as_view()),
    path("jobs/<uuid:id>/retry", RetryJob.as_view()),
]
