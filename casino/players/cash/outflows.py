"""Whether money may leave a player's wallet for the outside. Every exit asks `admit_outflow`."""

from django.conf import settings

from casino.players import screening
from casino.players.cash.wallets import debts_of
from casino.players.locks import erasure
from casino.players.models import Player
from casino.players.protection import admission
from casino.players.screening import Exit, Outflow
from casino.runtime import rollbacks
from games.core.money import format_money
from games.core.refusals import Refused, Sum


def admit_outflow(outflow: Outflow, *, balance: int = 0) -> None:
    """Raises Refused if not. Its player is locked, and `balance` is what their wallet holds.

    A request only holds the money, and its player hears the answer. So it meets only what they may
    know of, and waits in the queue for the rest.
    """
    find = _open_obstacles if outflow.exit is Exit.REQUEST else obstacles
    for obstacle in find(outflow.player):
        raise obstacle
    # More than the wallet holds is a slip of the hand, which the ledger refuses.
    if outflow.exit in (Exit.DESK, Exit.TRANSFER) and 0 < outflow.amount <= balance:
        screening.vet(outflow)


def obstacles(player: Player) -> list[Refused]:
    """All that stops any payout to the player now. For staff's eyes only."""
    return [*_open_obstacles(player), *holds(player)]


def holds(player: Player) -> list[Refused]:
    """The obstacles that the player's own record does not show."""
    restore = [rollbacks.refusal()] if rollbacks.is_unconfirmed() else []
    return [*restore, *screening.obstacles(player)]


def _open_obstacles(player: Player) -> list[Refused]:
    """Somebody who is excluded, under age or closed may still have their money."""
    required = settings.CASINO_VERIFIED_TO_WITHDRAW
    found = (
        erasure() if player.erased_at else None,
        admission.suspension() if player.suspended else None,
        admission.identity_bar(player.verification, must_be_verified=required, to="withdraw"),
        _debt(player),
    )
    return [obstacle for obstacle in found if obstacle]


def _debt(player: Player) -> Refused | None:
    """No money leaves while the player owes any, in whatever currency."""
    debts = sorted(debts_of(player).items())
    if owed := " and ".join(format_money(amount, currency) for currency, amount in debts):
        sums = [Sum(amount, currency) for currency, amount in debts]
        detail = f"A debt of {owed} must be repaid first."
        return Refused("debt_outstanding", detail, reason="withdrawal", owed=sums)
    return None
