"""Copies what managers do at a table into the staff log, beside all else that they do."""

from typing import Any

import msgspec

from games.core.actors import Actor
from games.core.commands import Command
from games.core.events import TableCreated
from games.core.game import Game
from games.core.table import TableState
from games.staff import log


def record_creation(actor: Actor, table_id: str, created: TableCreated) -> None:
    log.record(
        actor_id=actor.id,
        action="table_create",
        subject_type="table",
        subject_id=table_id,
        after=msgspec.structs.asdict(created),
    )


def record_command(
    actor: Actor, command: Command, game: Game, before: TableState, after: TableState
) -> None:
    old, new = _facts(game, before), _facts(game, after)
    changed = [name for name in old if old[name] != new[name]]
    log.record(
        actor_id=actor.id,
        action=f"table_{command.action}",
        subject_type="table",
        subject_id=before.id,
        reason=getattr(command, "reason", ""),
        before={name: old[name] for name in changed},
        after={name: new[name] for name in changed},
    )


def _facts(game: Game, table: TableState) -> dict[str, Any]:
    running = game.summary(table).running
    return {"status": table.status, "running": running, **msgspec.to_builtins(table.rules)}
