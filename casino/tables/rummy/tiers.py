"""What managers do with tiers."""

from collections.abc import Mapping
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.db import transaction
from msgspec import UNSET, Meta, Struct, UnsetType

from casino.adminkit.record_forms import look
from casino.players.operators import KEPT_TO, known_codes
from casino.staff import log
from casino.tables.labels import as_read
from casino.tables.rummy.models import Tier
from games.core.fields import OperatorCodes, Seconds
from games.core.lifecycle import parse_rules
from games.core.money import parse_play_currency
from games.core.refusals import Malformed, Missing, Refused
from games.rummy.game import RUMMY
from ledger import sql

NAME_LENGTH = 60
TierName = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]


class TierChanges(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """After `short_handed_seconds` of waiting, as few as `min_seats` players start a match."""

    name: Annotated[
        TierName | UnsetType,
        look(help="Players see this in the lobby. No other tier may have it.", required=True),
    ] = UNSET
    is_open: Annotated[
        bool | UnsetType,
        look(
            label="Open",
            help="Closing returns the fees of those who wait. Matches are played to their end.",
        ),
    ] = UNSET
    invitations: Annotated[
        bool | UnsetType, look(help="Players may make private matches with a code.")
    ] = UNSET
    short_handed_seconds: Annotated[
        Seconds | UnsetType | None,
        look(
            label="Start short-handed after (seconds)",
            help="Leave it empty to wait for every seat.",
        ),
    ] = UNSET
    min_seats: Annotated[
        Annotated[int, Meta(ge=2, le=6)] | UnsetType,
        look(label="Fewest players, short-handed", required=True),
    ] = UNSET
    operators: Annotated[OperatorCodes | UnsetType, KEPT_TO] = UNSET


@transaction.atomic
def create(*, currency: str, rules: Mapping[str, Any], by: Any, **options: Any) -> Tier:
    """The `options` are those of TierChanges."""
    currency = parse_play_currency(currency)
    tier = Tier(currency=currency, rules=msgspec.to_builtins(parse_rules(RUMMY, rules, currency)))
    _apply(tier, TierChanges(**options))
    _log(tier, "tier_created", by, after={**options_of(tier), "currency": currency, **tier.rules})
    return tier


@transaction.atomic
def change(tier_id: UUID, *, by: Any, **changes: Any) -> Tier:
    """The matcher returns a closed tier's tickets. Its matches are played to their end."""
    tier = Tier.objects.select_for_update(no_key=True).filter(id=tier_id).first()
    if tier is None:
        raise Missing("not_found", "There is no such tier.")
    before = options_of(tier)
    _apply(tier, TierChanges(**changes))
    if changed := log.differences(before, options_of(tier)):
        _log(tier, "tier_changed", by, **changed)
    return tier


def _log(tier: Tier, action: str, by: Any, **values: Any) -> None:
    log.record(actor_id=by.pk, action=action, subject_type="tier", subject_id=tier.id, **values)


def _apply(tier: Tier, changes: TierChanges) -> None:
    former_name = tier.name
    for name in TierChanges.__struct_fields__:
        if (value := getattr(changes, name)) is not UNSET:
            setattr(tier, name, value)
    tier.name, rules = tier.name.strip(), tier.settings
    tier.operators = list(known_codes(tier.operators))
    if not as_read(tier.name):
        raise Malformed("blank", "A tier needs a name.", "name")
    if tier.short_handed_seconds and tier.min_seats >= rules.seats:
        detail = f"A short-handed match has fewer players than the tier's {rules.seats} seats."
        raise Malformed("invalid", detail, "min_seats")
    if (tier.short_handed_seconds or 0) >= rules.wait_seconds:
        detail = f"Tickets expire after {rules.wait_seconds} seconds, so this must be less."
        raise Malformed("invalid", detail, "short_handed_seconds")
    if tier.name != former_name:
        _claim_name(tier)
    tier.save()


def _claim_name(tier: Tier) -> None:
    """A closed tier keeps its name too: it is in reports, and may open again."""
    sql.take_turn("tier names")
    for taken in Tier.objects.exclude(id=tier.id).values_list("name", flat=True):
        if as_read(taken) == as_read(tier.name):
            detail = f"Another tier is called {taken}. Choose another name, or rename it."
            raise Refused("name_taken", detail, "name")


def options_of(tier: Tier) -> dict[str, Any]:
    return {name: getattr(tier, name) for name in TierChanges.__struct_fields__}
