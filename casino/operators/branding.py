"""An operator's own look in the client, and the sites that may frame its players."""

from typing import Any

import msgspec
from django.conf import settings
from django.db import transaction
from msgspec import Struct
from msgspec.structs import asdict, replace

from casino.brand import Brand, Colours, HelpLink
from casino.operators import records
from casino.operators.models import Branding
from casino.players.models import Operator
from casino.staff import log
from games.core.books import FIRST_OPERATOR
from games.core.refusals import Malformed


class OperatorBranding(Struct, frozen=True):
    """What is null is the site's. But the site's `frame_origins` are only the first operator's."""

    name: str | None = None
    logo: str | None = None
    colours: Colours | None = None
    help_links: tuple[HelpLink, ...] | None = None
    frame_origins: tuple[str, ...] | None = None


def chosen_by(code: str) -> OperatorBranding:
    stored = Branding.objects.filter(operator__code=code).values_list("chosen", flat=True).first()
    return msgspec.convert(stored or {}, OperatorBranding)


def brand_of(code: str) -> Brand:
    """What that operator's players see."""
    # Otherwise the first operator's site could frame the players of all the others.
    origins = settings.CASINO_FRAME_ORIGINS if code == FIRST_OPERATOR else ()
    own = {name: value for name, value in asdict(chosen_by(code)).items() if value}
    brand: Brand = replace(settings.CASINO_BRAND, **{"frame_origins": tuple(origins)} | own)
    return brand


def lock(operator: Operator) -> None:
    Operator.objects.select_for_update(no_key=True).get(pk=operator.pk)


@transaction.atomic
def change(*, operator: Operator, by: Any, **changes: Any) -> OperatorBranding:
    """An empty value gives that part back to the site. `colours` and each help link are dicts."""
    lock(operator)
    earlier = chosen_by(operator.code)
    chosen = replace(earlier, **{name: _checked(name, one) for name, one in changes.items()})
    before, after = (msgspec.json.decode(msgspec.json.encode(one)) for one in (earlier, chosen))
    if changed := log.differences(before, after):
        Branding.objects.update_or_create({"chosen": after}, operator=operator)
        records.log_change(operator, "operator_branded", by, **changed)
    return chosen


def _checked(name: str, value: Any) -> Any:
    if not value:
        return None
    try:
        if name == "colours":
            # Kept whole, since they are checked against each other, and the site's may change.
            value = Colours(**asdict(settings.CASINO_BRAND.colours) | value)
        elif name == "help_links":
            value = tuple(HelpLink(**one) for one in value)
        Brand(**{name: value})
    except ValueError as fault:
        raise Malformed("invalid", str(fault), name) from None
    return value
