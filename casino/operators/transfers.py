"""Money between the operator's wallet and ours. A reference moves it once, for ever."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from casino.operators.models import Transfer, TransferDirection
from casino.players import references, screening
from casino.players.admission import admit_transfer, admit_withdrawal
from casino.players.cashier import Desk
from casino.players.holdings import Holding
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.players.registration import refuse_erased
from games.core.books import TransactionKind, operator_wallet
from games.core.fields import check_amount
from games.core.money import parse_currency
from games.core.refusals import Malformed, Refused, quoted
from ledger import clock, sql
from ledger.identifiers import new_id

_KIND = "transfer"


def under(reference: str) -> QuerySet[Transfer]:
    return Transfer.objects.filter(reference__in=[reference, references.erased(_KIND, reference)])


@transaction.atomic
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
    sql.take_turn(f"transfer {reference}")
    if first := under(reference).first():
        if amount in (None, first.amount) and under(reference).filter(**asked).exists():
            return first
        detail = f"The reference {quoted(reference)} belongs to another transfer."
        raise Refused("reference_used", detail, "reference")

    desk = _open_desk(player, direction, currency)
    amount = amount or desk.balance
    id, repaid = new_id(), 0
    if amount:
        inward = direction == TransferDirection.IN
        kind = TransactionKind.TRANSFER_IN if inward else TransactionKind.TRANSFER_OUT
        receipt = desk.move(kind, amount if inward else -amount, reference=reference, by=by)
        id, repaid = receipt.id, receipt.repaid
        if not inward:
            screening.notice(screening.Outflow(player, amount, currency, id, is_transfer=True))
    moved = {"amount": amount, "repaid": repaid, "balance": desk.balance}
    return Transfer.objects.create(id=id, reference=reference, at=clock.now(), **asked, **moved)


def _open_desk(player: Player, direction: TransferDirection, currency: str) -> Desk:
    if direction == TransferDirection.IN:
        admit_transfer(player=player, now=clock.now())
        return Desk(player, operator_wallet(currency))
    player = lock_player(player)
    refuse_erased(player)
    admit_withdrawal(player)
    desk = Desk(player, operator_wallet(currency))
    desk.refuse_debts()
    return desk


def _export(player: Player) -> Iterable[Any]:
    fields = ("id", "reference", "direction", "currency", "amount", "at")
    return Transfer.objects.filter(player=player).order_by("id").values(*fields)


def _erase(player: Player) -> None:
    references.erase(_KIND, Transfer.objects.filter(player=player))


HOLDING = Holding("transfers", _export, erase=_erase)
