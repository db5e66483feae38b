"""Prints the client's copy of the Baccarat pay table, for `make schema`."""

import msgspec

from games.baccarat.cards.pay_table import PAY_TABLE
from games.baccarat.rules import STANDARD_SPOTS

HEAD = """\
// Written by `make schema` from games/baccarat/cards/pay_table.py, which explains each field.
// The receipt checker carries this copy, so it never asks a server what a spot pays.

/** @type {SpotTerms[]} */
// prettier-ignore
export const PAY_TABLE = """


def source() -> str:
    spots = [
        {"spot": spot, "is_side_bet": spot not in STANDARD_SPOTS, **msgspec.structs.asdict(terms)}
        for spot, terms in PAY_TABLE.items()
    ]
    return f"{HEAD}{msgspec.json.format(msgspec.json.encode(spots).decode())};"


if __name__ == "__main__":
    print(source())
