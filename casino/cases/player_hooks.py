"""How cases bear on a player: on their withdrawals, their export, their erasure and their page."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest

from casino.cases import complaints, held_money, laundering
from casino.cases.models import Case
from casino.players import mentioning
from casino.players.holdings import Holding
from casino.players.models import Player
from casino.players.protection.linked_accounts import linked_to
from casino.players.screening import Screen
from casino.players.sections import Section
from games.core.refusals import Refused

LATEST = 10


def _holds_withdrawals(player: Player) -> Refused | None:
    """A case holds the person, on whichever of their accounts it was opened."""
    accounts = [player, *linked_to([player])[player.pk]]
    holding = Case.objects.holding().filter(Q(player__in=accounts) | Q(rival__in=accounts))
    return laundering.held() if holding.exists() else None


def _suspects(players: set[UUID], currency: str) -> set[UUID]:
    if not (held := held_money.held_players()):
        return set()
    linked = linked_to(Player.objects.filter(pk__in=held).select_related("user"))
    others = {other.pk for accounts in linked.values() for other in accounts}
    return players & (others | held_money.reached(held, currency))


def _holds_erasure(player: Player) -> Refused | None:
    if Case.objects.live().about(player).exists():
        return Refused("case_open", "A manager must settle a case about the player first.")
    live = set(map(str, Case.objects.live().values_list("id", flat=True)))
    if live and any(one.subject_id in live for one in mentioning.under_others(player)):
        return Refused("case_open", "A manager must settle a case that names the player first.")
    return None


def _export(player: Player) -> Iterable[Any]:
    fields = ("id", "status", "text", "deal_id", "opened_at", "due_at", "outcome", "answer")
    seen = (one.as_its_player_sees_it() for one in complaints.made_by(player).order_by("id"))
    return [{name: getattr(one, name) for name in (*fields, "closed_at")} for one in seen]


def _latest(request: HttpRequest, player: Player) -> dict[str, Any]:
    return {"cases": Case.objects.about(player).order_by("-id")[:LATEST]}


SCREEN = Screen("cases", laundering.notice, _holds_withdrawals, laundering.vet, suspects=_suspects)
HOLDING = Holding("complaints", _export, obstacle=_holds_erasure)
SECTION = Section("cases/player_section.html", _latest, "cases.view_case")
