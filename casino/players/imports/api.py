"""Imports of players."""

from datetime import datetime
from uuid import UUID

from msgspec import Struct

from casino.api.formats import record_of
from casino.jobs.uploads.routes import KeptFile, kept_file, routes_of
from casino.players.imports.models import Import
from casino.players.imports.planning import Summary
from casino.players.imports.requests import PLAYER_FILES, latest_standing_of, summary_of


class ImportSummary(Summary, frozen=True):
    """What the file brings or adds. `totals` are its balances by currency, in minor units."""


class PlayerImport(Struct, frozen=True):
    """`status` is checking, unchecked, faulty, ready, waiting, importing, stopped, imported or
    dropped. `summary` is null until the file has been read, and `file` once it has been deleted.
    """

    id: UUID
    status: str
    operator: str
    file_name: str
    file_digest: str
    uploaded_by: UUID
    uploaded_at: datetime
    approval: UUID | None
    imported_at: datetime | None
    summary: ImportSummary | None
    file: KeptFile | None


def import_answer(origin: Import) -> PlayerImport:
    stage, upload, job = latest_standing_of(origin)
    summary = summary_of(origin) if stage.is_read else None
    return record_of(
        origin,
        PlayerImport,
        status=stage.name.lower(),
        summary=summary,
        file=upload and kept_file(PLAYER_FILES, upload, job),
    )


urlpatterns = routes_of(
    PLAYER_FILES, "imports", noun="import", records=Import.objects.all, answer=import_answer
)
