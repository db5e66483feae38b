"""The demo's tables and tiers, and the bots that sit at each."""

from typing import Any, NamedTuple

CURRENCY = "INR"
PLAY_MONEY = 5_000_000
# This bot leaves its seat now and then, so that a worker has to drop it.
WANDERER = "bot-wanderer"


class DemoTable(NamedTuple):
    name: str
    game: str
    rules: dict[str, Any]
    bots: tuple[str, ...]


HOST = "bot-host"
HOSTED = DemoTable("Play a bot", "rummy", {"turn_seconds": 60}, (HOST,))
PUNTO_BANCO = DemoTable(
    "Punto Banco",
    "baccarat",
    {"betting_seconds": 12, "pause_seconds": 4},
    ("bot-amber", "bot-basil", "bot-coral", "bot-dune"),
)
TABLES = (
    PUNTO_BANCO,
    DemoTable(
        "Dealer's table",
        "baccarat",
        {"dealing": "dealer", "betting_seconds": 20},
        ("bot-amber", "bot-basil"),
    ),
    HOSTED,
    HOSTED._replace(name=f"{HOSTED.name} 2"),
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
