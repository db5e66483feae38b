"""What staff do with an import once its file has been read."""

from typing import Annotated, Any

from msgspec import Struct

from casino.adminkit.forms import StaffReason
from casino.adminkit.pages import Parent
from casino.adminkit.record_forms import look
from casino.players.imports import requests
from casino.players.imports.api import import_answer
from casino.players.imports.models import Import
from casino.players.imports.running import MAY_APPROVE, MAY_UPLOAD
from casino.staff.actions import Action, Resource, RetryKey
from casino.staff.api import ASKS_A_SECOND_PERSON


class ImportRequest(Struct, frozen=True):
    reason: Annotated[
        StaffReason, look(help="Say where the file is from, and what its totals agree with.")
    ]


def _is_ready(origin: Import, user: Any) -> bool:
    summary = requests.summary_of(origin)
    is_checked = requests.standing_of(origin).stage is requests.Stage.READY
    return bool(is_checked and summary and summary.players)


Resource(
    records=Import.objects.all(),
    name="import",
    route="imports",
    page="imports",
    passed_as="origin",
    answer=import_answer,
    parent=Parent("Imports", "imports"),
)
Action(
    on=Import,
    name="ask",
    title="Ask for approval",
    summary="Ask a second person to approve an import whose dry run found no error",
    permission=MAY_UPLOAD,
    run=requests.ask,
    takes=ImportRequest,
    open_when=_is_ready,
    leads=True,
    intro="A manager other than you approves the totals, and a worker then imports the players.",
    **ASKS_A_SECOND_PERSON,
)
Action(
    on=Import,
    name="retry",
    title="Run an import again that was approved, and then stopped",
    permission=MAY_APPROVE,
    run=requests.run_again,
    key=RetryKey.IGNORED,  # the answer's notes may quote the file
    page=None,
)
