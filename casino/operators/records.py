"""Adding operators, and changing them."""

import re
from contextlib import suppress
from hashlib import sha256
from typing import Any

from django.db import transaction

from casino.operators.feed import webhooks
from casino.players.models import Operator
from casino.players.operators import CODE_LENGTH, several
from casino.players.seamless import hub88
from casino.players.seamless.models import Movement, MovementState, WalletLink
from casino.runtime.keys import encryption
from casino.runtime.outbound import addresses
from casino.staff import log
from games.core.refusals import Malformed, Refused
from ledger import clock, sql

NAME_LENGTH = 80
_ALL_OPERATORS = "operators"
# It stands in addresses, in accounts' codes and in the names of Beancount accounts.
_CODE = re.compile(r"[a-z0-9][a-z0-9-]*")


@transaction.atomic
def add(
    *, code: str, name: str, by: Any, wallet_url: str | None = None, public_key: str | None = None
) -> Operator:
    """With a wallet's address and key it is seamless, for good."""
    if not _CODE.fullmatch(code := code.lower()) or len(code) > CODE_LENGTH:
        detail = f"A code is up to {CODE_LENGTH} letters, digits or hyphens, like acme."
        raise Malformed("invalid", detail, "code")
    sql.take_turn(_ALL_OPERATORS)
    if earlier := Operator.objects.filter(code=code).first():
        raise Refused("operator_exists", f"{earlier} has the code {code}.", "code")
    if not several():
        webhooks.give_to_first_operator(by=by)
    operator = Operator.objects.create(code=code, name=_name(name, code))
    if wallet_url or public_key:
        _link(WalletLink(operator=operator), by, wallet_url or "", public_key or "", new_key=True)
    log_change(operator, "operator_added", by, after={"code": code, **_facts(operator)})
    return operator


@transaction.atomic
def change(*, operator: Operator, by: Any, new_key: bool = False, **changes: Any) -> Operator:
    """With `new_key` we sign with another from now on, which the operator must be given."""
    sql.take_turn(_ALL_OPERATORS)
    operator = Operator.objects.select_for_update(no_key=True).get(pk=operator.pk)
    before = _facts(operator)
    operator.name = _name(changes.get("name", operator.name), operator.code)
    operator.save()
    if new_key or changes.keys() & {"wallet_url", "public_key"}:
        if not hasattr(operator, "wallet"):
            detail = f"{operator} moves money by transfer. Add another operator for a wallet."
            raise Refused("not_seamless", detail)
        link = operator.wallet
        url, key = changes.get("wallet_url", link.url), changes.get("public_key", link.public_key)
        _link(link, by, url or "", key or "", new_key=new_key)
    if changed := log.differences(before, _facts(operator)):
        log_change(operator, "operator_changed", by, **changed)
    return operator


@transaction.atomic
def encrypt_again() -> None:
    """Our keys, under the newest data key. They stay what they are, so no operator need be told."""
    for link in WalletLink.objects.select_for_update(no_key=True).order_by("pk"):
        scope = hub88.key_scope(link.operator_id)
        with suppress(encryption.Undecryptable):
            plain = encryption.decrypt(link.our_private_key, scope)
            link.our_private_key = encryption.encrypt(plain, scope)
            link.save()


def _link(link: WalletLink, by: Any, url: str, public_key: str, *, new_key: bool) -> None:
    try:
        addresses.check_url(url := url.strip())
    except Malformed as fault:
        raise Malformed(fault.code, fault.detail, "wallet_url") from None
    hub88.public_key(public_key := public_key.strip().replace("\r\n", "\n"))
    link.url, link.public_key, link.set_by = url, public_key, by
    if new_key:
        link.our_public_key, link.our_private_key = hub88.new_keys(link.operator_id)
    link.save()
    waiting = Movement.objects.filter(operator=link.operator, state=MovementState.WAITING)
    waiting.update(due_at=clock.now())


def _facts(operator: Operator) -> dict[str, str]:
    if not hasattr(operator, "wallet"):
        return {"name": operator.name}
    keys = {name: getattr(operator.wallet, name) for name in ("public_key", "our_public_key")}
    digests = {name: sha256(key.encode()).hexdigest() for name, key in keys.items()}
    return {"name": operator.name, "wallet_url": operator.wallet.url, **digests}


def _name(text: str | None, code: str) -> str:
    """Staff choose an operator by it, so no two are alike."""
    if not (0 < len(name := (text or "").strip()) <= NAME_LENGTH and name.isprintable()):
        raise Malformed("invalid", f"Give a name of up to {NAME_LENGTH} characters.", "name")
    if other := Operator.objects.filter(name__iexact=name).exclude(code=code).first():
        raise Refused("name_taken", f"The operator {other.code} has that name.", "name")
    return name


def log_change(operator: Operator, action: str, by: Any, **values: Any) -> None:
    log.record(
        actor_id=by.pk, action=action, subject_type="operator", subject_id=operator.id, **values
    )
