"""What a player asks the house to look into."""

from uuid import UUID

from django.db import transaction

from casino.cases import casework
from casino.cases.models import Case, CaseKind, CaseQuerySet
from casino.evidence.receipts.making import played
from casino.players.locks import lock_to_change
from casino.players.models import Player
from casino.tables.models import Deal
from games.core.refusals import Malformed, Refused

MOST_OPEN = 10


def made_by(player: Player) -> CaseQuerySet:
    return Case.objects.complaints().filter(player=player).select_related("remedy")


@transaction.atomic
def complain(*, player: Player, text: str, deal_id: UUID | None = None) -> Case:
    """Whoever can sign in may, though they be suspended or excluded."""
    text = casework.required_text(text, "text")
    deal = Deal.objects.filter(id=deal_id).only("players").first() if deal_id else None
    if deal_id and not (deal and played(deal, player.pk)):
        detail = "You were in no such deal. Complain without naming one, and describe it."
        raise Malformed("unknown_deal", detail, "deal_id")
    lock_to_change(player)
    if made_by(player).open().count() >= MOST_OPEN:
        detail = f"You have {MOST_OPEN} complaints open. Wait until one of them is answered."
        raise Refused("too_many_complaints", detail, most=MOST_OPEN)
    deals = [deal_id] if deal_id else []
    return casework.open_case(
        CaseKind.COMPLAINT, player, text=text, by=player, deal_id=deal_id, deals=deals
    )
