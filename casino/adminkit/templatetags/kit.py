from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django import template
from django.utils.functional import lazy
from django.utils.html import format_html, format_html_join
from django.utils.http import url_has_allowed_host_and_scheme

from casino import days
from casino.adminkit.names import as_uuid
from games.core.cards import JOKER
from games.core.money import format_money, format_monies, major_units
from games.core.story import in_words
from ledger.short_ids import short_id

register = template.Library()

SUITS = {"S": ("♠", "spades"), "H": ("♥", "hearts"), "D": ("♦", "diamonds"), "C": ("♣", "clubs")}
RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
CARD = '<span class="playing-card {}" role="img" aria-label="{}"><b>{}</b><i>{}</i></span>'
NO_AMOUNT = "\N{EN DASH}"


@register.filter
def money(amount: int | str | None, currency: str) -> str:
    return NO_AMOUNT if amount is None or amount == "" else format_money(int(amount), currency)


@register.filter
def major(amount: int | str | None, currency: str) -> str:
    return NO_AMOUNT if amount is None or amount == "" else major_units(int(amount), currency)


@register.simple_tag
def card(code: str | None, style: str = "") -> str:
    """Without a code, a card lying face down. Styles: small, large, marked."""
    if not code:
        return format_html(CARD, f"back {style}", "face-down card", "", "")
    if code == JOKER:
        return format_html(CARD, f"joker {style}", "joker", "JK", "★")
    rank, suit = code[0], code[1]
    pip, suit_name = SUITS[suit]
    name = f"{RANKS.get(rank, rank)} of {suit_name}"
    return format_html(CARD, f"{suit_name} {style}", name, rank.replace("T", "10"), pip)


@register.simple_tag
def cards(codes: Iterable[str | None] | None, style: str = "") -> str:
    drawn = format_html_join("", "{}", ((card(code, style),) for code in codes or ()))
    return format_html('<span class="hand">{}</span>', drawn)


@register.simple_tag
def badge(text: str, tone: str = "") -> str:
    """Tones: good, warn, bad, info."""
    return format_html('<span class="badge {}">{}</span>', tone, text)


@register.simple_tag(takes_context=True)
def came_from(context: template.Context) -> str:
    """The page before this one, if it is this site's."""
    headers = getattr(context.get("request"), "headers", {})
    referer = headers.get("Referer", "")
    return referer if url_has_allowed_host_and_scheme(referer, headers.get("Host")) else ""


@register.filter
def words(name: object) -> str:
    return in_words(str(name))


@register.filter
def brief(reference: str) -> str:
    """A reference as a list shows it, and as Search takes it."""
    id = as_uuid(reference)
    return f"…{short_id(id)}" if id and str(id) == reference.lower() else reference


def mono(text: object) -> str:
    return format_html('<span class="mono">{}</span>', text)


@register.filter
def local(at: datetime | None, spelling: str = days.TO_THE_MINUTE) -> str:
    return days.local_time(at, spelling) if at else ""


@register.filter
def moment(at: datetime | None) -> str:
    """For a cell whose heading is `zoned`."""
    return format_html('<span class="moment">{}</span>', days.local_time(at) if at else "")


@register.filter
def zoned(heading: str) -> Any:
    """Lazy, so that a class can be declared with it."""
    return lazy(lambda: f"{heading} ({days.zone().key})", str)()


@register.filter
def monies(amounts: Mapping[str, int]) -> str:
    """Amounts by currency."""
    return format_monies(amounts)
