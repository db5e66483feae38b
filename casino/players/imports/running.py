"""A dry run, and the import itself, which is one database transaction."""

import hashlib
from collections.abc import Callable
from typing import Any

import msgspec
from django.db import IntegrityError, transaction

from casino.api.permissions import require
from casino.jobs.kinds import Progress
from casino.jobs.sheets.choices import Choices
from casino.jobs.uploads import store
from casino.players.imports import adding, planning, writing
from casino.players.imports.models import Import
from casino.players.imports.planning import Plan
from casino.players.operators import acting_for
from casino.players.protection import exclusions
from casino.staff import log
from games.core.books import FIRST_OPERATOR
from games.core.refusals import Refused
from ledger import clock, sql

SUBJECT = "import"
MAY_UPLOAD, MAY_APPROVE = "imports.add_import", "imports.approve_import"
MAY_VIEW = "imports.view_import"


def import_players(
    *,
    name: str,
    content: bytes,
    choices: Choices,
    by: Any,
    operator: str | None = None,
    dry_run: bool = False,
) -> Plan:
    """With no second person. Imports nothing if the plan's sheet has a problem."""
    origin = unsaved_import(name=name, content=content, operator=operator, by=by)
    if dry_run:
        return planning.plan(content, choices, origin.operator_id, Progress())
    return carry_out(origin, content, choices, by, Progress())


def unsaved_import(*, name: str, content: bytes, operator: str | None, by: Any) -> Import:
    require(by, MAY_UPLOAD, "Only a cashier or a manager may import players.")
    return Import(
        operator_id=acting_for(by, operator) or FIRST_OPERATOR,
        file_name=store.shown_name(name),
        file_digest=hashlib.sha256(content).hexdigest(),
        uploaded_by=by,
        uploaded_at=clock.now(),
    )


def carry_out(
    origin: Import,
    content: bytes,
    choices: Choices,
    by: Any,
    progress: Progress,
    check: Callable[[Plan], None] = lambda plan: None,
) -> Plan:
    try:
        with transaction.atomic():
            take_turn()
            sql.run(*sql.BY_INDEX)
            plan = planning.plan(content, choices, origin.operator_id, progress)
            check(plan)
            if plan.summary.players and not plan.sheet.problems:
                progress.done, progress.total = 0, plan.summary.players
                writing.write(plan, origin, by, progress)
                adding.write(plan, origin, by, progress)
                exclusions.share()
                _conclude(origin, plan, by)
                progress.stop_if_abandoned()
            return plan
    except IntegrityError:
        detail = "Somebody took one of the file's usernames or ids meanwhile. Nothing was imported."
        raise Refused("import_clashed", f"{detail} A dry run shows which.") from None


def take_turn() -> None:
    """One import at a time, so that each sees the players of those before it."""
    sql.take_turn("importing players")


def terms_of(origin: Import, summary: planning.Summary) -> dict[str, Any]:
    """What a second person approves, and the staff log keeps."""
    counts = {"players": summary.created, "limits": summary.limits}
    counts |= {"exclusions": summary.exclusions}
    if summary.updated:
        counts["updated"] = summary.updated
    whose = {} if origin.operator_id == FIRST_OPERATOR else {"operator": origin.operator_id}
    return {**counts, **whose, "balances": summary.balances, "file_digest": origin.file_digest}


def _conclude(origin: Import, plan: Plan, by: Any) -> None:
    origin.summary, origin.imported_at = msgspec.to_builtins(plan.summary), clock.now()
    origin.save()
    store.forget(origin.id)
    log.record(
        actor_id=by.pk,
        action="players_imported",
        subject_type=SUBJECT,
        subject_id=origin.id,
        reason="" if origin.approval_id else "From the command line.",
        after=terms_of(origin, plan.summary),
    )
