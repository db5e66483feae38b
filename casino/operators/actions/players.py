"""What an operator's server does to a player. None of it has a page."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request

from casino.operators import launching, models, transfers
from casino.operators.api import Transfer
from casino.operators.models import TransferDirection
from casino.players.models import Player
from casino.staff.actions import Action, RetryKey
from games.core.fields import LANGUAGE_TAG, Amount
from games.core.refusals import Malformed


class NewLaunch(Struct, frozen=True):
    """The client opens at `table_id`, in `language` if it has that, and links to `return_url`.

    Where a table takes several currencies, it begins with `currency`.
    """

    table_id: UUID | None = None
    return_url: Annotated[str, Meta(max_length=2000)] | None = None
    language: Annotated[str, Meta(pattern=rf"^{LANGUAGE_TAG}$", examples=["hi"])] | None = None
    currency: Annotated[str, Meta(max_length=8, examples=["USD"])] | None = None


class Launch(Struct, frozen=True):
    """Send the player's browser to `url`, or give the `code` to a client of your own."""

    code: str
    url: str
    expires_at: datetime


class SignedOut(Struct, frozen=True):
    tokens_revoked: int


class NewTransfer(Struct, frozen=True):
    """Give an `amount`, or `all` to take out the whole balance."""

    reference: Annotated[str, Meta(min_length=1, max_length=200)]
    direction: TransferDirection
    currency: Annotated[str, Meta(examples=["INR"])]
    amount: Amount | None = None
    all: bool = False


def _issue(language: str | None, **given: Any) -> tuple[models.LaunchCode, str, str | None]:
    return *launching.issue_code(**given), language


def _launch(issued: tuple[models.LaunchCode, str, str | None], request: Request) -> Launch:
    launch, code, language = issued
    return Launch(
        code, launching.address(request, launch.player, code, language), launch.expires_at
    )


def _signed_out(tokens_revoked: int) -> SignedOut:
    return SignedOut(tokens_revoked)


def _transfer(**given: Any) -> models.Transfer:
    if given.pop("all") != (given["amount"] is None):
        raise Malformed("invalid", "Give either an amount or `all: true`.", "amount")
    return transfers.transfer(**given)


Action(
    on=Player,
    name="sessions",
    title="Get a code that signs a player in once, within 60 seconds",
    permission="operators.launch_player",
    run=_issue,
    takes=NewLaunch,
    answer=_launch,
    status=201,
    key=RetryKey.IGNORED,  # since a stored answer would hold the code
    page=None,
)
Action(
    on=Player,
    name="sign-out",
    title="End all of a player's sign-ins, streams and unused launch codes",
    permission="operators.launch_player",
    run=launching.sign_out,
    answer=_signed_out,
    key=RetryKey.IGNORED,
    page=None,
)
Action(
    on=Player,
    name="transfers",
    title="Move money in from the operator's wallet, or out to it",
    permission="operators.transfer_money",
    run=_transfer,
    takes=NewTransfer,
    description="The same reference again gets the first answer, or 409 `reference_used` if it "
    "differs.",
    answer=Transfer,
    status=201,
    page=None,
)
