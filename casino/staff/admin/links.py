"""Links to other records' pages, for those who may open them."""

from typing import Any

from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html


def record_url(user: Any, model: str, record_id: object) -> str:
    """`model` is like "tables.deal". Empty if the page is not for this user, or there is none."""
    app, name = model.split(".")
    if not (record_id and user.has_perm(f"{app}.view_{name}")):
        return ""
    try:
        return reverse(f"admin:{app}_{name}_change", args=[record_id])
    except NoReverseMatch:
        return ""


def record_link(user: Any, model: str, record_id: object, text: object) -> str:
    url = record_url(user, model, record_id)
    return format_html('<a class="link" href="{}">{}</a>', url, text) if url else str(text)
