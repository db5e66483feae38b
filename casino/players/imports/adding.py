"""Adds to players who came before, by the steps and the log rows of staff's own changes."""

from collections import defaultdict
from typing import Any

from casino.jobs.kinds import Progress
from casino.players import registration
from casino.players.imports import writing
from casino.players.imports.additions import Addition, additions_for
from casino.players.imports.digests import Digester
from casino.players.imports.models import Import, ImportedPlayer
from casino.players.imports.newcomers import Newcomer
from casino.players.imports.planning import Plan, batches
from casino.players.models import Exclusion, Player, PlayerStatus
from casino.players.protection import exclusions, fingerprints, limits, suspension
from casino.players.protection.barring import barring
from casino.staff import log
from games.core import books
from games.core.refusals import Refused
from ledger import clock, journal


def write(plan: Plan, origin: Import, by: Any, progress: Progress) -> None:
    """Call this in the import's transaction, last, since it locks players whom others can see."""
    reason = f"Added by import {origin.id}."
    players: dict[Any, Player] = {}
    for additions in batches(plan.additions):
        players |= _locked(additions, plan)
    # Details first, since an address that is an excluded player's cannot be given to another.
    for additions in batches(plan.additions):
        progress.stop_if_abandoned()
        _add_details(additions, players, reason, by)
    for additions in batches(plan.additions):
        progress.stop_if_abandoned()
        for addition in additions:
            _add_the_rest(addition, players[addition.returner.player_id], reason, by)
        progress.done += len(additions)
    for additions in batches(plan.additions):
        funded = [
            (players[one.returner.player_id], currency, balance)
            for one in additions
            for currency, balance in one.balances.items()
        ]
        rows = log.Batch(actor_id=by.pk, at=(at := clock.now()))
        writing.open_wallets(funded, origin, by, rows, at)
        rows.write()
        _remember(additions, Digester(origin.operator_id))


def _locked(additions: list[Addition], plan: Plan) -> dict[Any, Player]:
    """Refuses unless they are still as they were planned."""
    returners = [one.returner for one in additions]
    rows = Player.objects.filter(pk__in=[one.player_id for one in returners]).order_by("pk")
    locked = rows.select_related("user").select_for_update(no_key=True, of=["self"])
    players = {one.pk: one for one in locked}
    journal.lock(
        books.wallet(str(one.returner.player_id), currency)
        for one in additions
        for currency in one.balances
    )
    for planned, due in zip(additions, additions_for(returners, plan.now), strict=True):
        if planned != due or players[due.returner.player_id].erased_at:
            detail = f"The player of row {due.returner.one.row} played or was changed meanwhile."
            raise Refused("import_clashed", f"{detail} Nothing was imported.")
    return players


def _add_details(
    additions: list[Addition], players: dict[Any, Player], reason: str, by: Any
) -> None:
    """Most have no ticket or withdrawal that a detail could stop, and so are changed together."""
    rows, changed = log.Batch(actor_id=by.pk, at=(now := clock.now())), defaultdict(list)
    for addition in (one for one in additions if one.details):
        player = players[addition.returner.player_id]
        if addition.money_has_moved:
            registration.change_details(player=player, by=by, reason=reason, **addition.details)
            continue
        before = {"verification": player.verification}
        for name, value in addition.details.items():
            setattr(player, name, value)
            changed[name].append(player)
        after = registration.facts(player) | {"changed": list(addition.details)}
        rows.of_player(player.pk, "player_changed", reason=reason, before=before, after=after)
    for name, those in changed.items():
        Player.objects.bulk_update(those, [name])
    excluded = Exclusion.objects.running(now).filter(player__in=changed["email"])
    fingerprints.keep_all(players[id] for id in excluded.values_list("player", flat=True))
    rows.write()


def _add_the_rest(addition: Addition, player: Player, reason: str, by: Any) -> None:
    if addition.password:
        player.user.password = addition.returner.one.password_hash
        player.user.save(update_fields=["password"])
        log.of_player(player.pk, "password_reset", by, reason=reason)
    for currency, (kind, period, set_by, amount) in addition.limits:
        which = {"currency": currency, "kind": kind, "period": period, "set_by": set_by}
        limits.put(player, which, amount, reason, by)
    if addition.exclusion:
        _exclude(player, addition.returner.one, reason, by)
    if addition.bar:
        bar = suspension.close if addition.bar == PlayerStatus.CLOSED else suspension.suspend
        bar(player=player, reason=reason, by=by)


def _exclude(player: Player, one: Newcomer, reason: str, by: Any) -> None:
    """As `exclusions.exclude`, but with the end and the setter that the file gives."""
    with barring(player) as locked:
        now = clock.now()
        exclusions.start(writing.exclusion_of(one, locked, now), now, reason, by.pk)


def _remember(additions: list[Addition], digester: Digester) -> None:
    """So that this file changes nothing a second time, whatever staff have changed since."""
    said = {one.returner.player_id: one.returner.one for one in additions}
    rows = list(ImportedPlayer.objects.filter(player__in=said))
    for row in rows:
        row.content = bytes(row.content) + digester.content(said[row.player_id])
    ImportedPlayer.objects.bulk_update(rows, ["content"])
