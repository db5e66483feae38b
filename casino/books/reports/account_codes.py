"""The codes under which finance's own books know ours.

A code is filed under a key: a kind of account, then perhaps a provider's code, then perhaps a
currency, as in `clearing:razorpay:INR`. An account takes the code of the narrowest key that fits.
"""

import re
from collections.abc import Mapping
from typing import Any

from django.db import transaction

from casino.books.chart import CHART, OF_PROVIDERS
from casino.books.reports.models import AccountCode
from casino.payments.models import Provider
from casino.staff import log
from games.core.currencies import MONEY_DECIMALS
from games.core.refusals import Malformed, quoted
from ledger import sql

MAY_MAP = "reports.change_accountcode"
SUBJECT = "account codes"
LONGEST_CODE = 100
# Two spaces end an account's name in plain-text accounting, and a sign begins a formula.
_CODE = re.compile(r"\w( ?[\w.:/&()'-])*")


def mapped() -> dict[str, str]:
    return dict(AccountCode.objects.order_by("key").values_list("key", "code"))


@transaction.atomic
def set_codes(*, codes: Mapping[str, str], by: Any) -> dict[str, str]:
    """An empty code removes its key, and the keys that are left out stay. Returns them all."""
    sql.take_turn(SUBJECT)
    providers, before = set(Provider.objects.values_list("code", flat=True)), mapped()
    changes = {}
    for key, typed in codes.items():
        _check_key(key, providers)
        if (code := typed.strip()) != before.get(key, ""):
            changes[key] = _checked(code, key)
    AccountCode.objects.filter(key__in=changes).delete()
    AccountCode.objects.bulk_create(AccountCode(key=k, code=v) for k, v in changes.items() if v)
    if changes:
        log.record(
            actor_id=by.pk,
            action="account_codes_set",
            subject_type=SUBJECT,
            subject_id="",
            before={"codes": {key: before.get(key, "") for key in changes}},
            after={"codes": changes},
        )
    return mapped()


def _check_key(key: str, providers: set[str]) -> None:
    kind, *rest = key.split(":")
    if rest and kind in OF_PROVIDERS and rest[0] in providers:
        del rest[0]
    if kind not in CHART or len(rest) > 1 or not MONEY_DECIMALS.keys() >= set(rest):
        detail = (
            f"{quoted(key)} is no account. Give one of {', '.join(CHART)}, and after it perhaps a "
            "provider's code or a currency, as in clearing:razorpay:INR."
        )
        raise Malformed("unknown_account", detail, "codes")


def _checked(code: str, key: str) -> str:
    if code and not (len(code) <= LONGEST_CODE and _CODE.fullmatch(code)):
        detail = (
            f"A code begins with a letter or a digit. It has up to {LONGEST_CODE} of those, single "
            "spaces, and . : / & ( ) ' -"
        )
        raise Malformed("invalid", detail, key)
    return code
