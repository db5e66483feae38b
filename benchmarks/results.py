"""Rounds, medians, and the rows that are printed."""

import statistics
from collections.abc import Callable, Sequence

ROUNDS = 5


def medians(*contenders: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """Takes turns, so that a slow minute slows all alike. The first turn only warms up."""
    figures = [[measure() for measure in contenders] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*figures[1:], strict=True)]


def at_least(work: str, ours: float, theirs: float, target: float) -> str:
    ratio = ours / theirs
    figures = f"{ours:,.0f}/s", f"{theirs:,.0f}/s", f"{ratio:,.2f}x", f"at least {target}x"
    return _row(work, *figures, met=ratio >= target)


def at_most(work: str, ours: float, base: float, target: float, unit: str) -> str:
    ratio = ours / base
    figures = f"{ours:,.2f} {unit}", f"{base:,.2f} {unit}", f"{ratio:.2f}x", f"at most {target}x"
    return _row(work, *figures, met=ratio <= target)


def within(
    work: str, delays: Sequence[float], seconds: float, *, per_cent: int = 99, sound: bool = True
) -> str:
    most = statistics.quantiles(delays, n=100, method="inclusive")[per_cent - 1]
    spread = f"median {statistics.median(delays):.2f} s, worst {max(delays):.2f} s"
    measured, target = f"{per_cent}% in {most:.2f} s", f"{per_cent}% in {seconds} s"
    figures = f"{len(delays):,} timed", spread, measured, target
    return _row(work, *figures, met=sound and most <= seconds)


def under(work: str, measured: float, most: float, unit: str) -> str:
    return _row(work, f"{measured:,.2f} {unit}", "", "", f"{most} {unit}", met=measured <= most)


def _row(*cells: str, met: bool) -> str:
    return f"| {' | '.join(cells)} | {'met' if met else 'MISSED'} |"
