"""Which line is which payment, among those that have one reference."""

from collections.abc import Iterator
from itertools import product

from casino import days
from casino.payments.statements.lines import ProviderLine
from casino.payments.statements.models import LineStatus
from casino.payments.statements.ours import OWN_REFERENCE, Ours


def paired_up(
    lines: list[ProviderLine], ours: list[Ours]
) -> Iterator[tuple[ProviderLine, Ours | None]]:
    """The likeliest pairs first, since a deposit may have several chargebacks."""
    if len(lines) == len(ours) == 1 and lines[0].kind == ours[0].line.kind in OWN_REFERENCE:
        yield lines[0], ours[0]  # as nearly all are
        return
    free = [one for one in ours if one.line.kind in OWN_REFERENCE or not one.listed_elsewhere]
    free += [one for one in ours if one not in free and _has_line(one, lines)]
    waiting = sorted(lines, key=lambda line: (line.day, line.amount, line.fee or 0))
    likenesses = (_same_sum, _same_kind, _both_have_own_references)
    for status, alike in product(LineStatus, likenesses):
        left = []
        for line in waiting:
            if candidates := [
                one for one in free if line.status == status and alike(line, one.line)
            ]:
                nearest = min(
                    candidates, key=lambda one: (one.listed_elsewhere, abs(one.line.day - line.day))
                )
                free.remove(nearest)
                yield line, nearest
            else:
                left.append(line)
        waiting = left
    yield from ((line, None) for line in waiting)


def _has_line(ours: Ours, lines: list[ProviderLine]) -> bool:
    return any(
        _same_sum(line, ours.line) and abs(line.day - ours.line.day) <= days.ONE_DAY
        for line in lines
    )


def _same_sum(one: ProviderLine, other: ProviderLine) -> bool:
    return (one.kind, one.amount, one.currency) == (other.kind, other.amount, other.currency)


def _same_kind(one: ProviderLine, other: ProviderLine) -> bool:
    return one.kind == other.kind


def _both_have_own_references(one: ProviderLine, other: ProviderLine) -> bool:
    return one.kind in OWN_REFERENCE and other.kind in OWN_REFERENCE
