"""The demo's tables and tiers, and the bots that sit at each."""

from typing import Any, NamedTuple

from games.core.currencies import PLAY_MONEY

CURRENCY, DOLLARS = "INR", "USD"
# What a wallet is given, and the reference that it comes under.
FUNDS = {CURRENCY: 5_000_000, DOLLARS: 200_000}
FUNDING = "Demo money"
# This bot leaves its seat now and then, so that a worker has to drop it.
WANDERER = "bot-wanderer"


class DemoTable(NamedTuple):
    name: str
    game: str
    rules: dict[str, Any]
    bots: tuple[str, ...]
    currency: str = CURRENCY


HOST = "bot-host"
HOSTED = DemoTable("Play a bot", "rummy", {"turn_seconds": 60}, (HOST,))
_PACE = {"betting_seconds": 12, "pause_seconds": 4}
PUNTO_BANCO = DemoTable(
    "Punto Banco", "baccarat", _PACE, ("bot-amber", "bot-basil", "bot-coral", "bot-dune")
)
SIDE_BETS = DemoTable(
    "Side bets",
    "baccarat",
    _PACE
    | {
        "banker_six_pays_half": True,
        "side_bets": ["player_bonus", "banker_bonus", "either_pair", "perfect_pair"],
        "max_exposure": 20_000_000,
    },
    ("bot-coral", "bot-ember"),
)
WORLD = DemoTable(
    "Three currencies",
    "baccarat",
    _PACE
    | {
        "currencies": {
            DOLLARS: {"min_stake": 100, "max_stake": 5000},
            PLAY_MONEY: {"min_stake": 100, "max_stake": 100_000},
        }
    },
    ("bot-amber", "bot-dune", "bot-ember"),
)
TABLES = (
    PUNTO_BANCO,
    SIDE_BETS,
    WORLD,
    DemoTable(
        "Dealer's table",
        "baccarat",
        {"dealing": "dealer", "betting_seconds": 20},
        ("bot-amber", "bot-basil"),
    ),
    HOSTED,
    HOSTED._replace(name="Play for fun", currency=PLAY_MONEY),
    DemoTable("Play a friend", "rummy", {"turn_seconds": 60}, ()),
    DemoTable(
        "Bots, heads up",
        "rummy",
        {"turn_seconds": 3, "pause_seconds": 2, "tiebreak_seconds": 3, "entry_fee": 10_000},
        ("bot-coral", WANDERER),
    ),
    DemoTable(
        "Bots, four seats",
        "rummy",
        {"seats": 4, "turn_seconds": 5, "pause_seconds": 3, "entry_fee": 25_000},
        ("bot-amber", "bot-basil", "bot-dune", "bot-ember"),
    ),
)
HEADS_UP = "Heads up"
TIERS: dict[str, dict[str, int]] = {
    HEADS_UP: {"seats": 2, "turn_seconds": 60},
    "Four seats": {"seats": 4, "turn_seconds": 60, "entry_fee": 2500},
}
IN_THE_LOBBY = (HOST, "bot-amber", "bot-basil", "bot-dune")
BOTS = sorted({bot for table in TABLES for bot in table.bots})
