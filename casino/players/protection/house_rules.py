"""The settings that say who may play and be paid, as the staff log keeps them for the audit."""

from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from statistics import mode
from typing import Annotated
from zoneinfo import ZoneInfo

import msgspec
from django.conf import settings
from django.db import transaction
from msgspec import Meta, Struct

from casino.staff import log
from casino.staff.models import StaffLog
from games.core.money import in_major_units
from ledger import sql

ACTION = "house_rules_set"
SUBJECT = "house rules"
# The payouts to one player in this time count together towards the second person's threshold.
PAYOUT_WINDOW = timedelta(hours=24)
# It rises when a release refuses what an earlier one allowed. docs/people-audit.md lists each.
EDITION = 2


class HouseRules(Struct, frozen=True):
    """Amounts are in major units, so that one serves for most currencies."""

    least_age: Annotated[int, Meta(ge=0)]
    time_zone: str
    verified_to_play: bool
    verified_to_withdraw: bool
    large_withdrawal: Decimal
    large_withdrawal_in: dict[str, Decimal]
    edition: int = 1
    barred_countries: list[str] = []

    def __post_init__(self) -> None:
        ZoneInfo(self.time_zone)
        amounts = (self.large_withdrawal, *self.large_withdrawal_in.values())
        if not all(amount.is_finite() and amount > 0 for amount in amounts):
            raise ValueError("A threshold is no amount.")

    def takes_two(self, payouts: Iterable[tuple[int, str]]) -> bool:
        """For these amounts, each with its currency, together."""
        shares = (
            Fraction(in_major_units(amount, currency))
            / Fraction(self.large_withdrawal_in.get(currency, self.large_withdrawal))
            for amount, currency in payouts
        )
        return sum(shares) > 1


def in_settings() -> HouseRules:
    thresholds = settings.CASINO_LARGE_WITHDRAWAL
    large = {code: in_major_units(amount, code) for code, amount in thresholds.items()}
    usual = mode(large.values())
    return HouseRules(
        least_age=settings.CASINO_LEAST_AGE,
        time_zone=settings.CASINO_DAY_TIME_ZONE,
        verified_to_play=settings.CASINO_VERIFIED_TO_PLAY,
        verified_to_withdraw=settings.CASINO_VERIFIED_TO_WITHDRAW,
        large_withdrawal=usual,
        large_withdrawal_in={code: amount for code, amount in large.items() if amount != usual},
        edition=EDITION,
        barred_countries=sorted(settings.CASINO_BARRED_COUNTRIES),
    )


@transaction.atomic
def enter_in_log() -> None:
    """Adds a row only if this process's settings are not the last that were logged."""
    sql.take_turn(ACTION)
    last = StaffLog.objects.filter(action=ACTION).order_by("at", "id").last()
    before, after = last.after if last else {}, msgspec.to_builtins(in_settings())
    if before != after:
        log.record(
            actor_id=None,
            action=ACTION,
            subject_type=SUBJECT,
            subject_id="",
            before=before,
            after=after,
        )
