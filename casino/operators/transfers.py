"""Money between the operator's wallet and ours. A reference moves it once, for ever."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from casino.operators.models import Transfer, TransferDirection
from casino.players.cashier import Attachment, LockedWallet
from casino.players.holdings import Holding
from casino.players.models import Player
from casino.players.privacy import references
from games.core.books import TransactionKind, operator_wallet
from games.core.fields import check_amount
from games.core.money import parse_currency
from games.core.refusals import Malformed, Refused, quoted
from ledger import clock, sql
from ledger.identifiers import new_id

_KIND = "transfer"


def under(reference: str) -> QuerySet[Transfer]:
    return Transfer.objects.filter(reference__in=[reference, references.erased(_KIND, reference)])


@sql.atomic
def transfer(
    *,
    player: Player,
    reference: str,
    direction: TransferDirection,
    currency: str,
    amount: int | None,
    by: Any,
) -> Transfer:
    """An `amount` of None takes out all that the wallet holds, be that nothing.

    Asking the same again gets the first transfer, whatever has become of the player since.
    """
    currency = parse_currency(currency)
    if not reference.strip():
        raise Malformed("required", "Give a reference.", "reference")
    if amount is not None:
        check_amount(amount)
    elif direction == TransferDirection.IN:
        raise Malformed("required", "A transfer in needs an amount.", "amount")
    asked = {"player": player, "direction": direction, "currency": currency, "all": amount is None}
    operator = player.operator_id
    sql.take_turn(f"transfer {operator} {reference}")
    earlier = under(reference).filter(operator__code=operator)
    if first := earlier.first():
        if amount in (None, first.amount) and earlier.filter(**asked).exists():
            return first
        detail = f"The reference {quoted(reference)} belongs to another transfer."
        raise Refused("reference_used", detail, "reference")

    locked, inward = (
        LockedWallet(player, operator_wallet(currency, operator)),
        direction == TransferDirection.IN,
    )
    kind = TransactionKind.TRANSFER_IN if inward else TransactionKind.TRANSFER_OUT
    if amount := amount or locked.balance:
        change, stated = amount if inward else -amount, Attachment(facts=_facts(operator, by))
        receipt = locked.move(kind, change, reference=reference, by=by, attachment=stated)
        id, repaid = receipt.id, receipt.repaid
    else:
        locked.admit(kind, 0)
        id, repaid = new_id(), 0
    moved = {"amount": amount, "repaid": repaid, "balance": locked.balance}
    return Transfer.objects.create(
        id=id, operator_id=operator, reference=reference, at=clock.now(), **asked, **moved
    )


def _facts(operator: str, by: Any) -> dict[str, Any]:
    """For the audit: whose account it is, and whether the operator's own token asked."""
    return {"operator": operator} | ({"by_operator": True} if by.operator else {})


def _export(player: Player) -> Iterable[Any]:
    fields = ("id", "reference", "direction", "currency", "amount", "at")
    return Transfer.objects.filter(player=player).order_by("id").values(*fields)


def _erase(player: Player) -> None:
    references.erase(_KIND, Transfer.objects.filter(player=player))


HOLDING = Holding("transfers", _export, erase=_erase)
