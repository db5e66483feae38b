from collections.abc import Iterable
from functools import cache

from django import template
from django.utils.html import format_html, format_html_join

from casino.adminkit.templatetags.kit import badge, card
from games.core.cards import JOKER, Card
from games.core.story import Group, in_words

register = template.Library()

GROUP = '<span class="card-group"><span class="hand">{}</span><small>{}</small></span>'
TONES = {"running": "info", "playing": "info", "tiebreak": "info", "won": "good", "void": "warn"}


@register.filter
def status_badge(status: str) -> str:
    return badge(in_words(status), TONES.get(status, ""))


@register.simple_tag
def card_groups(groups: Iterable[Group], wild_rank: str = "") -> str:
    def drawn(group: Group) -> str:
        return format_html_join("", "{}", ((_card(code, wild_rank),) for code in group.cards))

    all_groups = format_html_join("", GROUP, ((drawn(group), group.label) for group in groups))
    return format_html('<span class="card-groups">{}</span>', all_groups)


@cache
def _card(code: Card | None, wild_rank: str) -> str:
    """Cached, since a long deal draws the same few cards thousands of times."""
    return card(code, "marked" if code and code != JOKER and code[0] == wild_rank else "")
