"""Adding operators, and changing them."""

import re
from typing import Any

from django.db import transaction

from casino.players.models import Operator
from casino.players.operators import CODE_LENGTH
from casino.staff import log
from games.core.refusals import Malformed, Refused

NAME_LENGTH = 80
# It stands in addresses, in accounts' codes and in the names of Beancount accounts.
_CODE = re.compile(r"[a-z0-9][a-z0-9_-]*")


@transaction.atomic
def add(*, code: str, name: str, by: Any) -> Operator:
    if not _CODE.fullmatch(code := code.lower()) or len(code) > CODE_LENGTH:
        detail = f"A code is up to {CODE_LENGTH} letters, digits, - or _, like acme."
        raise Malformed("invalid", detail, "code")
    operator, is_new = Operator.objects.get_or_create(code=code, defaults={"name": _name(name)})
    if not is_new:
        raise Refused("operator_exists", f"{operator} has the code {code}.", "code")
    _log(operator, "operator_added", by, after={"code": code, "name": operator.name})
    return operator


@transaction.atomic
def change(*, operator: Operator, by: Any, **changes: Any) -> Operator:
    operator = Operator.objects.select_for_update(no_key=True).get(pk=operator.pk)
    wanted = {name: _CLEANERS[name](value) for name, value in changes.items()}
    after = {name: value for name, value in wanted.items() if getattr(operator, name) != value}
    if after:
        before = {name: getattr(operator, name) for name in after}
        vars(operator).update(after)
        operator.save(update_fields=list(after))
        _log(operator, "operator_changed", by, before=before, after=after)
    return operator


def _name(text: str | None) -> str:
    if not (0 < len(name := (text or "").strip()) <= NAME_LENGTH and name.isprintable()):
        raise Malformed("invalid", f"Give a name of up to {NAME_LENGTH} characters.", "name")
    return name


_CLEANERS = {"name": _name}


def _log(operator: Operator, action: str, by: Any, **values: Any) -> None:
    log.record(
        actor_id=by.pk, action=action, subject_type="operator", subject_id=operator.id, **values
    )
