"""Bounded field types that commands and settings share. Everything has a limit."""

from typing import Annotated

from msgspec import Meta

from games.core.refusals import Malformed

# Far below 2**53, so that sums of amounts stay exact in JavaScript too.
MAX_AMOUNT = 10**12
MAX_SECONDS = 86_400
MAX_TABLE_NAME = 80
BASIS_POINTS = 10_000  # in the whole
LANGUAGE_TAG = "[A-Za-z]{2,3}(-[A-Za-z]{4})?(-[A-Za-z]{2}|-[0-9]{3})?"  # with script and region

# Marks a field as money, which staff read and type in major units.
MONEY = Meta(extra={"money": True})

Money = Annotated[int, MONEY]
Amount = Annotated[int, Meta(ge=1, le=MAX_AMOUNT), MONEY]
Seconds = Annotated[int, Meta(ge=1, le=MAX_SECONDS)]
Identifier = Annotated[str, Meta(min_length=1, max_length=64)]
CardText = Annotated[str, Meta(max_length=16, examples=["AS"])]
ClientSeed = Annotated[str, Meta(min_length=1, max_length=128)]
TableName = Annotated[str, Meta(min_length=1, max_length=MAX_TABLE_NAME)]
OperatorCodes = Annotated[tuple[Identifier, ...], Meta(max_length=1000)]
Reason = Annotated[str, Meta(max_length=500)]


def check_amount(amount: object, *, least: int = 1, most: int = MAX_AMOUNT) -> None:
    """For a caller in Python, whom no form or request body has held to `Amount`."""
    if type(amount) is not int:
        raise Malformed("invalid", "An amount is a whole number of minor units.", "amount")
    if not least <= amount <= most:
        code = "min_value" if amount < least else "max_value"
        raise Malformed(code, f"This amount must be {least:,} to {most:,} minor units.", "amount")
