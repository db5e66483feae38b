"""A pay table is those of a deal's or match's settings that bear on what the house keeps."""

import json
from collections.abc import Mapping
from typing import Any

# Named by what is left out, so that a new setting keeps figures apart until it is listed here.
NOT_PRICES = (
    "allow_negative_edge",
    "betting_seconds",
    "currencies",
    "dealing",
    "deals",
    "entry_fee",
    "max_exposure",
    "max_side_stake",
    "max_stake",
    "max_turns",
    "min_stake",
    "pause_seconds",
    "rest_after_deals",
    "seats",
    "side_bets_until_deal",
    "stake_step",
    "tiebreak_seconds",
    "turn_seconds",
    "wait_seconds",
)
WORDING = {
    "decks": "{}-deck",
    "tableau": "{}",
    "commission_bp": "commission {:g}%",
    "banker_six_pays_half": "no commission, Banker 6 pays 1:2",
    "tie_pays": "tie {}:1",
    "pair_pays": "pair {}:1",
    "side_bets": "{}",
    "rake_bp": "rake {:g}%",
}
# Older deals lack these, so a value that changes nothing is left out of a pay table and its id.
UNUSED = {"banker_six_pays_half": False, "side_bets": []}

# SQL, over entries.ENTRIES.
RULES = "coalesce(d.rules, m.rules)"


def id_of(rules: str) -> str:
    idle = [
        *(
            f"CASE WHEN {rules}->'{name}' = '{json.dumps(value)}' THEN '{name}' END"
            for name, value in UNUSED.items()
        ),
        f"CASE WHEN {rules}->'banker_six_pays_half' = 'true' THEN 'commission_bp' END",
    ]
    prices = f"({rules} - ARRAY{list(NOT_PRICES)} - ARRAY[{', '.join(idle)}])::text"
    return f"left(encode(sha256(convert_to({prices}, 'UTF8')), 'hex'), 12)"


ID = id_of(RULES)


def describe(rules: Mapping[str, Any]) -> str:
    rules = {name: value for name, value in rules.items() if (name, value) not in UNUSED.items()}
    if "banker_six_pays_half" in rules:
        del rules["commission_bp"]
    known = [
        wording.format(_shown(name, rules[name]))
        for name, wording in WORDING.items()
        if name in rules
    ]
    others = sorted(rules.keys() - WORDING.keys() - set(NOT_PRICES))
    return ", ".join([*known, *(f"{name} {rules[name]}" for name in others)])


def _shown(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return ", ".join(value).replace("_", " ")
    return value / 100 if name.endswith("_bp") else value
