"""The list of imports, the upload, and each import's page from its dry run to its end."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from casino.adminkit.pages import Page, Parent, admin_page, telling_rejections
from casino.adminkit.records import RecordPage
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


_LIST = Parent(Imports.title, "imports")


@admin_page("imports/add/", name="upload_players")
class UploadPlayers(UploadPage):
    kind = PLAYER_FILES
    parent = _LIST
    title = "Import players"
    template_name = "players/imports/upload.html"
    intro = "First comes a dry run. Nothing is imported until a manager has approved its totals."
    submit_label = "Check the file"

    def get_choices(self) -> dict[str, Any]:
        return {"operator": operators.choices("Choose an operator")}


@admin_page("imports/<uuid:id>/", name="imports_import_change")
class ImportPage(RecordPage):
    records = Import.objects.all()
    parent = _LIST
    permission_to_post = MAY_UPLOAD
    template_name = "players/imports/import.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        stage, upload, job = requests.latest_standing_of(self.record)
        return super().get_context_data(
            **reading_context(upload, job),
            origin=self.record,
            whose=requests.whose(self.record),
            stage=stage.name.lower(),
            status=_badge(stage),
            summary=stage.is_read and requests.summary_of(self.record),
            errors_url=reverse("admin:import_errors", args=[self.record.id]),
        )

    def post(self, request: HttpRequest, id: Any) -> HttpResponse:
        with telling_rejections(request):
            if "again" in request.POST:
                requests.run_again(origin=self.record, by=request.user)
            elif "discard" in request.POST:
                PLAYER_FILES.discard(self.record.id, by=request.user)
        return redirect(request.path)


@admin_page("imports/<uuid:id>/errors/", name="import_errors")
class ImportErrors(ErrorsPage):
    kind = PLAYER_FILES


@admin_page("imports/<uuid:id>/choices/", name="import_choices")
class ImportChoices(ChoicesPage):
    kind = PLAYER_FILES
    parent = _LIST
