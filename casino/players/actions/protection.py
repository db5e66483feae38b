"""Limits, exclusions and suspension."""

from msgspec import Struct, field

from casino.adminkit.forms import StaffReason
from casino.days import TO_THE_MINUTE, local_time
from casino.players.api.protection import (
    ExclusionStatus,
    LimitList,
    NewExclusion,
    NewLimit,
    exclusion_status,
    limit_list,
)
from casino.players.models import Exclusion, Limit, LimitPeriod, Player, SetBy
from casino.players.protection import exclusions, limits, suspension
from casino.players.protection.unlinking import request_lift
from casino.players.protection.usage import WINDOWS
from casino.staff import api as approvals
from casino.staff.actions import Action
from games.core.money import format_money
from ledger import clock

PROTECT, SUSPEND = "players.protect_player", "players.suspend_player"


class StatusChange(Struct, frozen=True):
    reason: StaffReason


class _StaffLimit(NewLimit, frozen=True, kw_only=True):
    reason: StaffReason = field()


class _StaffExclusion(NewExclusion, frozen=True, kw_only=True):
    reason: StaffReason = field()


def _limits(limit: Limit) -> LimitList:
    return limit_list(limit.player)


def _exclusion(exclusion: Exclusion) -> ExclusionStatus:
    return exclusion_status(exclusion.player)


def _limit_told(player: Player, limit: Limit) -> str:
    """A lower limit of the player's own binds instead, if its period is no shorter."""
    which = {"kind": limit.kind, "currency": limit.currency, "set_by": SetBy.PLAYER}
    stricter = [
        f"The player's own, of {format_money(own.amount, own.currency)} a {own.period}, binds."
        for own in limits.limits_of(player, clock.now(), **which)
        if WINDOWS[own.period] >= WINDOWS[LimitPeriod(limit.period)]
        and (limit.amount is None or own.amount < limit.amount)
    ]
    return " ".join([_as_set(limit, "The staff's" if stricter else "The"), *stricter])


def _as_set(limit: Limit, whose: str) -> str:
    if limit.amount is None:
        return f"Staff have set no {limit}."
    now = f"{whose} {limit} is {format_money(limit.amount, limit.currency)}"
    if not limit.loosens_at:
        return f"{now}."
    later = (
        "removed" if limit.next_amount is None else format_money(limit.next_amount, limit.currency)
    )
    return f"{now} until {local_time(limit.loosens_at, TO_THE_MINUTE)}, and then {later}."


Action(
    on=Player,
    name="limits",
    title="Set a limit",
    permission=PROTECT,
    run=limits.set_limit,
    takes=NewLimit,
    summary="Set a limit: a tighter one holds at once, a looser one after 24 hours",
    answer=_limits,
    page="limit",
    intro="A new or lower limit holds at once. A higher one, or a removal, waits 24 hours. "
    "The player's own limits stay as they are, and the stricter one binds.",
    submit="Set the limit",
    form=_StaffLimit,
    done=_limit_told,
)
Action(
    on=Player,
    name="exclusion",
    title="Time-out or exclusion",
    permission=PROTECT,
    run=exclusions.exclude,
    takes=NewExclusion,
    summary="Start or lengthen a time-out or self-exclusion, which nobody can shorten",
    answer=_exclusion,
    page="exclude",
    dangerous=True,
    intro="It starts at once, and nobody can shorten or undo it. The player cannot deposit, wager "
    "or join, but can finish a running match and withdraw. A waiting seat is refunded.",
    submit="Exclude the player",
    form=_StaffExclusion,
    done="{record} is excluded {result.term}.",
)
Action(
    on=Player,
    name="lift",
    title="Lift a shared exclusion",
    permission=PROTECT,
    run=request_lift,
    takes=StatusChange,
    in_person=True,  # a token that was issued to set exclusions gets no say in ending them
    open_when=lambda player, user: player.exclusions.running(clock.now()).exclude(origin=None),
    intro="Only if the two accounts are different people's. Correct the email address that they "
    "share first, and say how you know. A manager must approve.",
    **approvals.ASKS_A_SECOND_PERSON,
)
Action(
    on=Player,
    name="suspend",
    title="Suspend",
    permission=SUSPEND,
    run=suspension.suspend,
    takes=StatusChange,
    description="Stop a player's deposits, withdrawals and new play.",
    open_when=lambda player, user: not (player.suspended or player.closed_at),
    dangerous=True,
    intro="Until reinstated, the player cannot deposit, withdraw, wager or join. Wagers already "
    "placed are settled, and a running match can be finished. A waiting seat is refunded.",
    done=lambda player, changed: f"{player} is {'now' if changed else 'already'} suspended.",
)
Action(
    on=Player,
    name="reinstate",
    title="Reinstate",
    permission=SUSPEND,
    run=suspension.reinstate,
    takes=StatusChange,
    description="End a suspension, or open a closed account again.",
    open_when=lambda player, user: player.suspended or player.closed_at,
    intro="Ends a suspension or a closure. Limits, and any time-out or self-exclusion, go on.",
    done=lambda player, changed: f"{player} {'is reinstated' if changed else 'was not suspended'}.",
)
Action(
    on=Player,
    name="close",
    title="Close the account",
    permission=SUSPEND,
    run=suspension.close,
    takes=StatusChange,
    description="Close an account, and sign its player out. The cashier can still pay out what "
    "is left.",
    open_when=lambda player, user: not player.closed_at,
    dangerous=True,
    intro="The player is signed out, and cannot sign in, deposit or play. The cashier can still "
    "pay out what is left. It can be opened again until it is erased.",
    done=lambda player, changed: f"The account is {'now' if changed else 'already'} closed.",
)
