"""A person's own jobs: their list, and each one's progress and result."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casino.adminkit.pages import Page, Parent, admin_page, telling_rejections
from casino.jobs import kinds, requests
from casino.jobs.models import Job


def may_have_jobs(request: HttpRequest) -> bool:
    return bool(kinds.open_to(request.user))


def follow(request: HttpRequest, start: Callable[[], Job]) -> HttpResponse:
    """Leads to the job's page, or to the list with the reason why there is none."""
    with telling_rejections(request):
        return redirect("admin:job", start().id)
    return redirect("admin:jobs")


class _JobsPage(Page):
    def has_permission(self) -> bool:
        return may_have_jobs(self.request)


@admin_page("jobs/", name="jobs")
class MyJobs(_JobsPage):
    title = "My jobs"
    template_name = "jobs/list.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(jobs=Job.objects.of(self.request.user).order_by("-id"))


class _OneJobPage(_JobsPage):
    template_name = "jobs/job.html"
    parent = Parent(MyJobs.title, "jobs")

    @cached_property
    def job(self) -> Job | None:
        return Job.objects.of(self.request.user).filter(id=self.kwargs["id"]).first()

    def get_title(self) -> str:
        return str(self.job or "No such job")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        context = self.get_context_data(job=self.job)
        return self.render_to_response(context, status=200 if self.job else 404)


@admin_page("jobs/<uuid:id>/", name="job")
class JobPage(_OneJobPage):
    def post(self, request: HttpRequest, id: Any) -> HttpResponse:
        job = self.job
        if job is None:
            return self.get(request)
        if "again" in request.POST:
            return follow(request, lambda: requests.try_again(job, by=request.user))
        if "delete" in request.POST:
            requests.delete(job)
            messages.success(request, f"Deleted: {job}.")
        return redirect("admin:jobs")


@admin_page("jobs/<uuid:id>/file/", name="job_file")
class JobDownload(_OneJobPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if self.job and self.job.file_name:
            return requests.download(self.job)
        return super().get(request)
