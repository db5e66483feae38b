"""A brand: all that makes the client one operator's own. Its page is rendered from one."""

import re

from msgspec import Struct
from msgspec.structs import asdict

# As a Content-Security-Policy has them: a subdomain or the port may be left open.
ORIGIN = re.compile(r"https?://(\*\.)?[A-Za-z0-9.-]+(:([0-9]+|\*))?")
LONGEST_NAME = 40
MOST_HELP_LINKS = 8
# WCAG's least for ordinary text.
LEAST_CONTRAST = 4.5

_WEB_ADDRESS = re.compile(r"(https?://[A-Za-z0-9.-]+(:[0-9]+)?)([/?#][!-~]{0,2000})?")
_CONTACT = re.compile(r"(mailto|tel):[!-~]{1,200}")
# The stylesheets' own: their dimmest words, and those on a button in the accent.
_QUIET_TEXT, _BUTTON_TEXT = "#a9b8b1", "#241a04"


def _check_name(what: str, text: str) -> None:
    if not 0 < len(text.strip()) <= LONGEST_NAME:
        raise ValueError(f"{what} has from 1 to {LONGEST_NAME} characters, unlike {text!r}.")


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


class Colours(Struct, frozen=True, forbid_unknown_fields=True):
    """Each is #rrggbb. The client is light on dark, and every word must stay readable."""

    background: str = "#0d1412"
    panel: str = "#17211e"
    text: str = "#f3efe4"
    accent: str = "#ecc872"
    baccarat_cloth: str = "#14734d"
    rummy_cloth: str = "#12697a"

    def __post_init__(self) -> None:
        for name, colour in asdict(self).items():
            if not re.fullmatch("#[0-9A-Fa-f]{6}", colour):
                raise ValueError(f"The colour {name} must be like #1a2b3c, not {colour!r}.")
        on_the_page = (self.text, _QUIET_TEXT, self.accent)
        written_on = {
            "accent": (_BUTTON_TEXT,),
            "background": on_the_page,
            "panel": on_the_page,
            "baccarat_cloth": (self.text,),
            "rummy_cloth": (self.text,),
        }
        for name, inks in written_on.items():
            for ink in inks:
                if (found := _contrast(ink, getattr(self, name))) < LEAST_CONTRAST:
                    raise ValueError(
                        f"Words in {ink} would be hard to read on the colour {name}: the contrast "
                        f"is {found:.2f}, and needs to be {LEAST_CONTRAST}. Keep text and accent "
                        "light, and the others dark."
                    )


class HelpLink(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    url: str

    def __post_init__(self) -> None:
        _check_name("A help link's label", self.label)
        if not (_WEB_ADDRESS.fullmatch(self.url) or _CONTACT.fullmatch(self.url)):
            raise ValueError(
                f"The help link {self.label!r} needs an address that starts with https://, "
                f"mailto: or tel: and has no spaces, not {self.url!r}."
            )


class Brand(Struct, frozen=True, forbid_unknown_fields=True):
    """`frame_origins` may put the client in a frame, and exchange messages with it."""

    name: str = "Card Room"
    logo: str | None = None
    colours: Colours = Colours()
    help_links: tuple[HelpLink, ...] = ()
    frame_origins: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _check_name("A brand's name", self.name)
        if self.logo is not None and not self.logo_origin:
            raise ValueError(
                f"A logo is an address such as https://example.com/logo.svg, not {self.logo!r}."
            )
        if len(self.help_links) > MOST_HELP_LINKS:
            raise ValueError(f"There can be {MOST_HELP_LINKS} help links at most.")
        for origin in self.frame_origins:
            if not ORIGIN.fullmatch(origin):
                raise ValueError(f"An origin is like https://example.com, not {origin!r}.")

    @property
    def logo_origin(self) -> str | None:
        found = _WEB_ADDRESS.fullmatch(self.logo or "")
        return found[1] if found else None
