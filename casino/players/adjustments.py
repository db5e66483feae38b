"""Putting a wallet right by hand, which takes a reason and two people."""

from typing import Any
from uuid import UUID

from django.db import transaction

from casino.players.cashier import LockedWallet, check_change, is_seamless, seamless_refusal
from casino.players.locks import lock_to_change
from casino.players.models import Player
from casino.staff import approvals
from casino.staff.models import Approval
from games.core.books import TransactionKind, adjustments
from games.core.money import format_money, parse_currency


@transaction.atomic
def request_adjustment(
    *, player: Player, amount: int, currency: str, reason: str, by: Any
) -> Approval:
    """A positive amount credits the wallet. Nothing moves until somebody else approves."""
    currency = parse_currency(currency)
    check_change(TransactionKind.ADJUSTMENT, amount)
    lock_to_change(player)
    if is_seamless(player):
        raise seamless_refusal()
    money = format_money(abs(amount), currency)
    return approvals.request(
        ADJUSTMENT,
        subject_type="player",
        subject_id=player.pk,
        summary=f"Credit {money} to {player}" if amount > 0 else f"Debit {money} from {player}",
        facts={"Add to the wallet" if amount > 0 else "Take from the wallet": money},
        payload={"amount": amount, "currency": currency},
        reason=reason,
        by=by,
    )


def _adjust(approval: Approval) -> None:
    player = Player.objects.get(pk=UUID(approval.subject_id))
    LockedWallet(player, adjustments(approval.payload["currency"])).move(
        TransactionKind.ADJUSTMENT,
        approval.payload["amount"],
        reference=str(approval.id),
        reason=approval.reason,
        key=approval.id,
        by=approval.decided_by,
    )


ADJUSTMENT = approvals.Kind(
    "adjustment", "Wallet adjustment", "players.approve_adjustment", _adjust
)
