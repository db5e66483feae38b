"""Which settings fit together, and which stakes they allow."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from games.baccarat.cards.exposure import Totals, exposure, room_on
from games.baccarat.cards.odds import house_edges
from games.baccarat.cards.pay_table import PAY_TABLE, PayLine, lines_of
from games.baccarat.rules import MAIN_SPOTS, BaccaratRules, Spot
from games.baccarat.state import Play
from games.core.fields import BASIS_POINTS
from games.core.money import parse_play_currency, refusing_in
from games.core.records import WagerOpened
from games.core.refusals import Malformed, Refused, Sum, WriteAmount

MAX_WAGERS_PER_SLIP = 20
MAX_WAGERS_PER_DEAL = 100  # for one player


class Staked(Protocol):
    @property
    def spot(self) -> str: ...

    @property
    def amount(self) -> int: ...


def check_rules(rules: BaccaratRules) -> None:
    _check_limits(rules)
    for currency in rules.currencies:
        try:
            with refusing_in(parse_play_currency(currency)):
                _check_limits(rules.in_currency(currency))
        except Malformed as fault:
            raise Malformed(fault.code, fault.detail, "currencies") from None
    edges = house_edges(rules)
    if hopeless := [spot for spot, edge in edges.items() if edge == 1]:
        raise Malformed(
            "spot_cannot_win",
            f"No deal from this shoe can win {hopeless[0]}. Leave it out, or use more decks.",
            "side_bets",
        )
    favoured = [f"{spot} by {float(-edge):.2%}" for spot, edge in edges.items() if edge < 0]
    if favoured and not rules.allow_negative_edge:
        raise Malformed(
            "negative_edge",
            f"These settings favour whoever backs {' and '.join(favoured)}. "
            "Set allow_negative_edge to accept that.",
            "allow_negative_edge",
        )


def check_slip(
    play: Play, held: Sequence[WagerOpened], slip: Sequence[Staked], currency: str | None
) -> None:
    """Refuses a slip unless all of it can join the deal. `held` are its player's own wagers."""
    if currency and currency not in play.shoe.rules.currencies:
        raise Refused("currency_not_offered", f"This deal takes no {currency}.", "currency")
    if len(held) + len(slip) > MAX_WAGERS_PER_DEAL:
        raise Refused(
            "too_many_wagers",
            f"A player can hold {MAX_WAGERS_PER_DEAL} wagers in a deal. "
            f"This slip would make {len(held) + len(slip)}.",
            "wagers",
            most=MAX_WAGERS_PER_DEAL,
        )
    with refusing_in(currency):
        _check_stakes(play, [one for one in held if one.currency == currency], slip, currency)


def _check_stakes(
    play: Play, held: Sequence[Staked], slip: Sequence[Staked], currency: str | None
) -> None:
    rules, totals = play.shoe.rules.in_currency(currency), play.totals_in(currency)
    for index, stake in enumerate(slip):
        _check_spot(play, Spot(stake.spot), f"wagers.{index}.spot")
        total = sum(one.amount for one in (*held, *slip) if one.spot == stake.spot)
        _check_stake(rules, stake, total, f"wagers.{index}.amount")
    if cap := rules.max_exposure:
        added = totals_by_spot(slip)
        if exposure(rules, added + Counter(totals)) > cap:
            own = totals_by_spot(held)
            fits = {spot: _fits(rules, totals, spot, own[spot], cap) for spot in added}
            raise _table_limit_reached(fits)


def below_minimum(
    rules: BaccaratRules, held: Iterable[WagerOpened]
) -> dict[tuple[str | None, str], int]:
    """Of one player's totals, by currency and spot, those that may not be played."""
    totals = Counter[tuple[str | None, str]]()
    for wager in held:
        totals[wager.currency, wager.spot] += wager.amount
    return {
        (currency, spot): total
        for (currency, spot), total in totals.items()
        if total < rules.in_currency(currency).min_stake
    }


def totals_by_spot(stakes: Iterable[Staked]) -> Counter[Spot]:
    totals = Counter[Spot]()
    for stake in stakes:
        totals[Spot(stake.spot)] += stake.amount
    return totals


def _check_limits(rules: BaccaratRules) -> None:
    for spot in rules.spots:
        for line in lines_of(rules, spot):
            _check_nothing_is_rounded(rules, line)
    for name in ("max_stake", "max_side_stake", "max_exposure"):
        most = getattr(rules, name)
        if most is not None and most < rules.least_stake:
            raise _no_stake_fits(name, most, rules.least_stake)


def _check_nothing_is_rounded(rules: BaccaratRules, line: PayLine) -> None:
    win = rules.stake_step * line.odds(rules)
    if win % 1:
        raise Malformed(
            "fractional_win",
            lambda money: (
                f"{line.words} pays {line.pays} to {line.per}, which on a step of "
                f"{money(rules.stake_step)} is not a multiple of {money(1)}. Change the step."
            ),
            "stake_step",
        )
    if win * line.commission_bp(rules) % BASIS_POINTS:
        raise Malformed(
            "fractional_commission",
            lambda money: (
                f"Commission of {rules.commission_bp} basis points on a step of "
                f"{money(rules.stake_step)} is not a multiple of {money(1)}. "
                "Change the step or the commission."
            ),
            "stake_step",
        )


def _no_stake_fits(name: str, most: int, least: int) -> Malformed:
    return Malformed(
        "no_stake_fits",
        lambda money: (
            f"{name} is {money(most)}, below {money(least)}, "
            "the least stake that min_stake and stake_step allow."
        ),
        name,
    )


def _check_spot(play: Play, spot: Spot, attr: str) -> None:
    rules = play.shoe.rules
    if spot not in rules.spots:
        detail = f"This table does not offer {spot}. Its spots are {', '.join(rules.spots)}."
        raise Refused("spot_not_offered", detail, attr)
    last = rules.side_bets_until_deal
    if last and len(play.shoe.beads) >= last and PAY_TABLE[spot].countable:
        still = ", ".join(one for one in rules.spots if not PAY_TABLE[one].countable)
        raise Refused(
            "side_bets_stopped",
            f"Wagers on {spot} stop after deal {last} of a shoe. "
            f"Until the next shoe, the spots are {still}.",
            attr,
        )


def _fits(rules: BaccaratRules, totals: Totals, spot: Spot, own: int, cap: int) -> int:
    """The largest stake on that spot alone that is open to a player who has `own` on it."""
    most = min(room_on(rules, totals, spot, cap), rules.most_on(spot) - own)
    most -= most % rules.stake_step
    return most if own + most >= rules.min_stake else 0


def _table_limit_reached(fits: Mapping[Spot, int]) -> Refused:
    def sentence(money: WriteAmount) -> str:
        room = " or ".join(f"{money(most)} on {spot}" for spot, most in fits.items() if most > 0)
        full = " or on ".join(spot for spot, most in fits.items() if most <= 0)
        return (
            "This slip would pass the table's limit for one deal, so none of it was placed."
            + (f" There is still room for {room}." if room else "")
            + (f" Nothing more fits on {full}." if full else "")
        )

    room = {str(spot): Sum(most) for spot, most in fits.items() if most > 0}
    reason = "some_room" if room else "no_room"
    return Refused("table_limit_reached", sentence, "wagers", reason=reason, room=room)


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
            spot=spot,
            stake=Sum(stake.amount),
            step=Sum(rules.stake_step),
        )
    if total < rules.min_stake:
        raise Refused(
            "stake_below_minimum",
            lambda money: (
                f"A total of {money(total)} on {spot} "
                f"is below the minimum of {money(rules.min_stake)}."
            ),
            attr,
            spot=spot,
            total=Sum(total),
            least=Sum(rules.min_stake),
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
            spot=spot,
            total=Sum(total),
            most=Sum(rules.most_on(spot)),
        )
