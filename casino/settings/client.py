"""How the reference client looks and speaks."""

import os
from pathlib import Path

from casino.brand import Brand, Colours, HelpLink
from casino.runtime.errors import CannotStart


def _pairs(name: str) -> list[tuple[str, str]]:
    """From "a=1, b=2"."""
    items = [item.partition("=") for item in os.environ.get(name, "").split(",") if item.strip()]
    for key, equals, _ in items:
        if not equals:
            raise CannotStart(f"{name} lists NAME=VALUE with commas between, not {key.strip()!r}.")
    return [(key.strip(), value.strip()) for key, _, value in items]


def _brand() -> Brand:
    colours = dict(_pairs("CASINO_BRAND_COLOURS"))
    if unknown := colours.keys() - (known := Colours.__struct_fields__):
        raise CannotStart(f"CASINO_BRAND_COLOURS has {min(unknown)!r}. Use: {', '.join(known)}.")
    try:
        return Brand(
            name=os.environ.get("CASINO_BRAND_NAME", "").strip() or Brand().name,
            logo=os.environ.get("CASINO_BRAND_LOGO", "").strip() or None,
            colours=Colours(**colours),
            help_links=tuple(HelpLink(*pair) for pair in _pairs("CASINO_HELP_LINKS")),
        )
    except ValueError as error:
        raise CannotStart(f"Mend CASINO_BRAND_… or CASINO_HELP_LINKS. {error}") from None


CASINO_BRAND = _brand()

_words = os.environ.get("CASINO_WORDS_DIR")
CASINO_WORDS_DIR = Path(_words).expanduser().resolve() if _words else None
