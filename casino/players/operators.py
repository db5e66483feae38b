"""Finding operators, and choosing among them. `casino.operators` adds and changes them."""

from collections.abc import Iterable
from typing import Annotated, Any

from django import forms
from django.db.models import Q
from msgspec import Meta

from casino.adminkit.filters import Filter, choice
from casino.adminkit.record_forms import look
from casino.players.models import Operator
from games.core.books import FIRST_OPERATOR
from games.core.refusals import Malformed, quoted

CODE_LENGTH = 40
OperatorCode = Annotated[str, Meta(min_length=1, max_length=CODE_LENGTH, examples=["acme"])]
KEPT_TO = look(
    label="Only for the players of",
    help="With none ticked, it is open to every operator's players.",
    widget=forms.CheckboxSelectMultiple,
    required=False,
)
# The code of the operator that the account `a` belongs to, or null if it is the house's.
OF_ACCOUNT = """CASE WHEN a.kind = 'transfers' THEN a.owner ELSE (
    SELECT operator_id FROM players_player WHERE user_id = CASE
        WHEN a.kind IN ('wallet', 'tickets', 'held', 'receivable') THEN a.owner::uuid
        WHEN a.kind = 'chip_stack' THEN split_part(a.owner, '/', 2)::uuid END
) END"""


def install_first(**_: Any) -> None:
    """Runs after every migration, so that a site always has it."""
    Operator.objects.get_or_create(code=FIRST_OPERATOR, defaults={"name": "This site"})


def operator_coded(code: str, attr: str = "operator") -> Operator:
    if operator := Operator.objects.filter(code=code.strip().lower()).first():
        return operator
    raise Malformed("unknown_operator", f"No operator has the code {quoted(code)}.", attr)


def known_codes(codes: Iterable[str], attr: str = "operators") -> tuple[str, ...]:
    return tuple(sorted({operator_coded(code, attr).code for code in codes}))


def acting_for(user: Any, asked: str | None) -> str | None:
    """The operator that a request is about: its token's own, or else the one that it names.

    A token hears of another operator's code what it hears of nobody's.
    """
    own: str | None = getattr(user, "operator", None)
    if own and asked and asked.strip().lower() != own:
        raise Malformed("unknown_operator", "This token acts for its own operator.", "operator")
    return own or (asked and operator_coded(asked).code)


def several() -> dict[str, str]:
    """Their names by their codes. None while there is only one, so that no page mentions it."""
    names = dict(Operator.objects.order_by("name").values_list("code", "name"))
    return names if len(names) > 1 else {}


def has_seamless() -> bool:
    """Until some operator keeps its players' money, no page mentions wallets of that kind."""
    return Operator.objects.filter(wallet__isnull=False).exists()


def confining(operator: str | None) -> str | None:
    """The same, unless it is the site's only one, and so nothing is another's."""
    return operator if operator and Operator.objects.exclude(code=operator).exists() else None


def choices(blank: str = "") -> list[tuple[str, str]]:
    found = list(several().items())
    return [("", blank), *found] if blank and found else found


def operator_filter(column: str) -> Filter:
    return choice("operator", several, lambda code: Q(**{column: code}))
