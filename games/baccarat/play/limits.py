"""Which settings fit together, and which stakes they allow."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol

from games.baccarat.cards.odds import house_edges
from games.baccarat.rules import MAIN_SPOTS, BaccaratRules, Spot
from games.core.fields import BASIS_POINTS
from games.core.refusals import Malformed, Refused

MAX_WAGERS_PER_SLIP = 20
MAX_WAGERS_PER_DEAL = 100  # for one player


class Staked(Protocol):
    @property
    def spot(self) -> str: ...

    @property
    def amount(self) -> int: ...


def check_rules(rules: BaccaratRules) -> None:
    if rules.stake_step * rules.commission_bp % BASIS_POINTS:
        raise Malformed(
            "fractional_commission",
            lambda money: (
                f"Commission of {rules.commission_bp} basis points on a step of "
                f"{money(rules.stake_step)} is not a multiple of {money(1)}. "
                "Change the step or the commission."
            ),
            "stake_step",
        )
    for name, most in (("max_stake", rules.max_stake), ("max_side_stake", rules.max_side_stake)):
        if most < rules.least_stake:
            raise _no_stake_fits(name, most, rules.least_stake)
    favoured = [
        f"{spot} by {float(-edge):.2%}" for spot, edge in house_edges(rules).items() if edge < 0
    ]
    if favoured and not rules.allow_negative_edge:
        raise Malformed(
            "negative_edge",
            f"These settings favour whoever backs {' and '.join(favoured)}. "
            "Set allow_negative_edge to accept that.",
            "allow_negative_edge",
        )


def check_slip(rules: BaccaratRules, held: Sequence[Staked], slip: Sequence[Staked]) -> None:
    """Refuses a slip unless all of it can join the wagers that its player holds in the deal."""
    if len(held) + len(slip) > MAX_WAGERS_PER_DEAL:
        raise Refused(
            "too_many_wagers",
            f"A player can hold {MAX_WAGERS_PER_DEAL} wagers in a deal. "
            f"This slip would make {len(held) + len(slip)}.",
            "wagers",
        )
    for index, stake in enumerate(slip):
        total = sum(one.amount for one in (*held, *slip) if one.spot == stake.spot)
        _check_stake(rules, stake, total, f"wagers.{index}.amount")


def totals_by_spot(stakes: Iterable[Staked]) -> Counter[Spot]:
    totals = Counter[Spot]()
    for stake in stakes:
        totals[Spot(stake.spot)] += stake.amount
    return totals


def _no_stake_fits(name: str, most: int, least: int) -> Malformed:
    return Malformed(
        "no_stake_fits",
        lambda money: (
            f"{name} is {money(most)}, below {money(least)}, "
            "the least stake that min_stake and stake_step allow."
        ),
        name,
    )


def _check_stake(rules: BaccaratRules, stake: Staked, total: int, attr: str) -> None:
    spot = Spot(stake.spot)
    if stake.amount % rules.stake_step:
        raise Refused(
            "stake_off_step",
            lambda money: (
                f"Stake {money(stake.amount)} on {spot} "
                f"is not a multiple of {money(rules.stake_step)}."
            ),
            attr,
        )
    if total < rules.min_stake:
        raise Refused(
            "stake_below_minimum",
            lambda money: (
                f"A total of {money(total)} on {spot} "
                f"is below the minimum of {money(rules.min_stake)}."
            ),
            attr,
        )
    if total > rules.most_on(spot):
        limit = "maximum" if spot in MAIN_SPOTS else "side maximum"
        raise Refused(
            "stake_above_maximum",
            lambda money: (
                f"A total of {money(total)} on {spot} "
                f"is above the {limit} of {money(rules.most_on(spot))}."
            ),
            attr,
        )
