"""What the pages about a player show of the tables."""

from typing import Any

from django.http import HttpRequest

from casino.adminkit.references import References
from casino.adminkit.slices import slice_of
from casino.players.models import Player
from casino.players.sections import Section
from casino.tables import labels, outcomes
from casino.tables.models import Deal, Match, Table, Wager
from games.core.records import WagerStatus
from games.core.story import in_words

_TONES: dict[str, str] = {WagerStatus.OPEN: "info", WagerStatus.WON: "good"}


def _play(request: HttpRequest, player: Player) -> dict[str, Any]:
    wagers = player.wagers.select_related("table", "deal", "match").order_by("-placed_at", "-id")
    shown = slice_of(request, "deals", wagers.defer("table__snapshot", "deal__cards"))
    labels.labelled(wager.table for wager in shown.rows)
    refer = References(request.user)
    for wager in shown.rows:
        if wager.deal:
            wager.round = refer.to(Deal, wager.deal_id, f"Deal {wager.deal.number}")
        else:
            wager.round = refer.to(Match, wager.match_id, "Match")
        wager.showing = outcomes.showing(wager.deal or wager.match, wager.table.game, player.pk)
        wager.link = refer.to(Wager, wager.id, in_words(wager.spot))
        wager.tone = _TONES.get(wager.status, "")
    return {"play": shown}


PLAY = Section("tables/player_play.html", _play)


def table_currencies() -> list[str]:
    taken = Table.objects.values_list("currency", "currencies").distinct()
    return sorted({currency for own, others in taken for currency in (own, *others)})
