"""The list of imports, the upload, and each import's page from its dry run to its end."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from casino.adminkit.pages import Page, admin_page, telling_rejections
from casino.adminkit.templatetags.kit import badge
from casino.jobs.uploads.pages import ChoicesPage, ErrorsPage, UploadPage, reading_context
from casino.players import operators
from casino.players.imports import requests
from casino.players.imports.models import Import
from casino.players.imports.requests import PLAYER_FILES, Stage
from casino.players.imports.running import MAY_UPLOAD, MAY_VIEW

MOST_LISTED = 50
_TONES = {
    **dict.fromkeys((Stage.CHECKING, Stage.READY, Stage.IMPORTING), "info"),
    **dict.fromkeys((Stage.UNCHECKED, Stage.WAITING), "warn"),
    **dict.fromkeys((Stage.FAULTY, Stage.STOPPED), "bad"),
    Stage.IMPORTED: "good",
}


def _badge(stage: Stage) -> str:
    return badge(stage, _TONES.get(stage, ""))


@admin_page("imports/", name="imports")
class Imports(Page):
    permission_required = MAY_VIEW
    title = "Imports"
    template_name = "players/imports/list.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        latest = Import.objects.select_related("approval", "uploaded_by").order_by("-id")
        rows = [
            (one, _badge(requests.standing_of(one).stage), requests.summary_of(one))
            for one in latest[:MOST_LISTED]
        ]
        return super().get_context_data(rows=rows)


class _Below(Page):
    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return [(Imports.title, reverse("admin:imports"))]


@admin_page("imports/add/", name="upload_players")
class UploadPlayers(UploadPage, _Below):
    kind = PLAYER_FILES
    title = "Import players"
    template_name = "players/imports/upload.html"
    intro = "First comes a dry run. Nothing is imported until a manager has approved its totals."
    submit_label = "Check the file"

    def get_choices(self) -> dict[str, Any]:
        return {"operator": operators.choices("Choose an operator")}


@admin_page("imports/<uuid:id>/", name="imports_import_change")
class ImportPage(_Below):
    permission_required = MAY_VIEW
    permission_to_post = MAY_UPLOAD
    template_name = "players/imports/import.html"

    @cached_property
    def origin(self) -> Import:
        return get_object_or_404(Import, id=self.kwargs["id"])

    def get_title(self) -> str:
        return str(self.origin)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        stage, upload, job = requests.latest_standing_of(self.origin)
        return super().get_context_data(
            **reading_context(upload, job),
            origin=self.origin,
            whose=requests.whose(self.origin),
            stage=stage.name.lower(),
            status=_badge(stage),
            summary=stage.is_read and requests.summary_of(self.origin),
            errors_url=reverse("admin:import_errors", args=[self.origin.id]),
        )

    def post(self, request: HttpRequest, id: Any) -> HttpResponse:
        with telling_rejections(request):
            if "again" in request.POST:
                requests.run_again(origin=self.origin, by=request.user)
            elif "discard" in request.POST:
                PLAYER_FILES.discard(self.origin.id, by=request.user)
        return redirect(request.path)


@admin_page("imports/<uuid:id>/errors/", name="import_errors")
class ImportErrors(ErrorsPage):
    kind = PLAYER_FILES


@admin_page("imports/<uuid:id>/choices/", name="import_choices")
class ImportChoices(ChoicesPage, _Below):
    kind = PLAYER_FILES
