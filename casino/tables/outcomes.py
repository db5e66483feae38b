"""How a deal or a match came out for one player, from rows that a list has read already."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils.html import format_html, format_html_join

from casino.adminkit.templatetags.kit import NO_AMOUNT, badge, money
from casino.tables.models import Deal, Match, Wager
from casino.tables.registry import game_named
from casino.tables.stories import storyteller
from games.core.money import sums
from games.core.records import WagerStatus
from games.core.story import Scorekeeper


def outcome(record: Deal | Match, player: object, wagers: Sequence[Wager]) -> str:
    """`wagers` are the player's own on the record."""
    lines = [line for line in (_net(wagers), showing(record, record.table.game, player)) if line]
    return format_html_join("", "{}", zip(lines)) or NO_AMOUNT


def showing(record: Deal | Match, game_name: str, player: object) -> str:
    game = game_named(game_name)
    teller = storyteller(game)
    if not isinstance(teller, Scorekeeper):
        return ""
    shape: Any = game.deal_result_type if isinstance(record, Deal) else game.match_summary_type
    stored = record.result if isinstance(record, Deal) else record.summary
    try:
        shown = teller.showing(msgspec.convert(stored, shape), str(player))
    except msgspec.ValidationError:  # still running, or damaged, which the audit reports
        return ""
    if shown is None:
        return ""
    return format_html('<div class="{}">{}</div>', "warn" if shown.for_absent else "", shown.text)


def _net(wagers: Sequence[Wager]) -> str:
    standing = [wager for wager in wagers if wager.status != WagerStatus.CANCELLED]
    statuses = {wager.status for wager in standing}
    if not standing:
        return badge("Cancelled") if wagers else ""
    if WagerStatus.OPEN in statuses:
        return badge("In play", "info")
    if statuses == {WagerStatus.VOID}:
        return badge("Refunded")
    nets = sums((wager.currency, (wager.payout or 0) - wager.amount) for wager in standing)
    return format_html_join(
        " ", "{}", ((_result(net, currency),) for currency, net in nets.items())
    )


def _result(net: int, currency: str) -> str:
    amount = money(abs(net), currency)
    if net > 0:
        return badge(f"Won {amount}", "good")
    return badge(f"Lost {amount}" if net else "Even")
