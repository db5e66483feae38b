"""Payment providers, and the references that they give. Each is used once, for ever."""

import re
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from casino.payments.models import Payment, Provider, WithdrawalRequest
from casino.players.privacy import references
from casino.staff import log
from games.core.refusals import Malformed, Refused, quoted
from ledger import sql
from ledger.short_ids import quoted_as

CODE_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,39}$"
LONGEST_NAME = 80
LONGEST_REFERENCE = 200
REFERENCE_KIND = "payment"


@transaction.atomic
def add_provider(*, code: str, name: str, by: Any) -> Provider:
    if not re.fullmatch(CODE_PATTERN, code):
        detail = "A code is up to 40 letters, digits, dots, hyphens or underscores, like razorpay."
        raise Malformed("invalid", detail, "code")
    if not 0 < len(name := name.strip()) <= LONGEST_NAME:
        raise Malformed("invalid", f"Give a name of up to {LONGEST_NAME} characters.", "name")
    provider, is_new = Provider.objects.get_or_create(code=code.lower(), defaults={"name": name})
    if not is_new:
        raise Refused("provider_exists", f"{provider} has the code {provider.code}.", "code")
    log.record(
        actor_id=by.pk,
        action="provider_added",
        subject_type="provider",
        subject_id=provider.id,
        after={"code": provider.code, "name": name},
    )
    return provider


def find_provider(code: str) -> Provider:
    if provider := Provider.objects.filter(code=code.strip().lower()).first():
        return provider
    detail = f"No provider has the code {quoted(code)}. A manager can add one under Providers."
    raise Malformed("unknown_provider", detail, "provider")


def clean_reference(text: str, attr: str = "provider_reference") -> str:
    reference = text.strip()
    if not (0 < len(reference) <= LONGEST_REFERENCE and reference.isprintable()):
        detail = f"Give the provider's reference, in up to {LONGEST_REFERENCE} visible characters."
        raise Malformed("invalid" if reference else "required", detail, attr)
    return reference


def erased_form(reference: str) -> str:
    return references.erased(REFERENCE_KIND, reference)


def stored_forms(reference: str) -> list[str]:
    return [reference, erased_form(reference)]


def in_any_case(reference: str) -> Q:
    """The condition on payments or withdrawals, of whichever provider."""
    return Q(quoted_as("reference", reference)) | Q(quoted_as("reference", erased_form(reference)))


def exactly(reference: str) -> Q:
    return in_any_case(reference) & Q(reference__in=stored_forms(reference))


def payments_under(provider: Provider, reference: str) -> QuerySet[Payment]:
    """The payment whose own reference this is, if there is one."""
    return provider.payments.filter(origin=None, reference__in=stored_forms(reference))


def take_turn(provider: Provider, reference: str) -> None:
    """Take this before the player's lock, and before asking whether the reference is used."""
    sql.take_turn(f"payment {provider.id} {reference}")


def refuse_used(provider: Provider, reference: str, attr: str = "provider_reference") -> None:
    sent = WithdrawalRequest.objects.filter(
        provider=provider, reference__in=stored_forms(reference)
    )
    if payments_under(provider, reference).exists() or sent.exists():
        detail = f"The reference {quoted(reference)} belongs to another payment through {provider}."
        raise Refused("provider_reference_used", detail, attr)
