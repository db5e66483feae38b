"""Copies what managers do at a table into the staff log, beside all else that they do."""

from typing import Any, Protocol, runtime_checkable

import msgspec
from msgspec.structs import replace

from casino.staff import log
from casino.tables.path.history import StoredHistory
from games.core.actors import Actor
from games.core.commands import Close, Command, Void
from games.core.events import TableCreated
from games.core.game import Game, History
from games.core.table import TableState


@runtime_checkable
class AmendsHistory(Protocol):
    """A command that changes a past deal, which the table's state does not show."""

    def amendment(self, history: History) -> tuple[dict[str, str], dict[str, str]]: ...


def record_creation(actor: Actor, table_id: str, created: TableCreated) -> None:
    if created.tier:
        return
    log.record(
        actor_id=actor.id,
        action="table_create",
        subject_type="table",
        subject_id=table_id,
        after={name: getattr(created, name) for name in ("name", "game", "currency", "rules")},
    )


def record_command(
    actor: Actor, command: Command, game: Game, before: TableState, after: TableState
) -> None:
    """Call this before the command's events are stored."""
    if before.tier and actor.id is None and not getattr(command, "reason", ""):
        return  # the lobby opens and retires tables all day, and their own logs say so
    old, new = _facts(game, before), _facts(game, after)
    if isinstance(command, Close) and command.running == "void" and old["running"]:
        # A row of its own, so that whoever looks for voids finds it.
        voided = replace(after, status=before.status)
        record_command(actor, Void(command.reason, note=command.note), game, before, voided)
        old["running"] = None
    changed = [name for name in old if old[name] != new[name]]
    was, now = ({name: facts[name] for name in changed} for facts in (old, new))
    if isinstance(command, AmendsHistory):
        replaced, replacement = command.amendment(StoredHistory(game, before))
        was, now = was | replaced, now | replacement
    if note := getattr(command, "note", "").strip():
        now["note"] = note
    log.record(
        actor_id=actor.id,
        action=f"table_{command.action}",
        subject_type="table",
        subject_id=before.id,
        reason=getattr(command, "reason", ""),
        before=was,
        after=now,
    )


def _facts(game: Game, table: TableState) -> dict[str, Any]:
    running = game.summary(table).running
    own: dict[str, Any] = {"name": table.name, "status": table.status, "running": running}
    own["operators"] = list(table.operators)
    return own | msgspec.to_builtins(table.rules)
