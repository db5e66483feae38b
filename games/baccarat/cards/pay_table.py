"""The pay table: each spot, when it wins and what it pays.

Settlement, odds, exposure and a deal's story read it here. The client and the receipt checker
carry a copy, which `make schema` writes. Old deals are judged by these lines for ever, so a new
price needs a new spot or a setting.
"""

from fractions import Fraction

from msgspec import Struct

from games.baccarat.cards.outcomes import Outcome
from games.baccarat.cards.tableau import Side, Winner
from games.baccarat.rules import BaccaratRules, Spot


class PayLine(Struct, frozen=True, omit_defaults=True):
    """One way for a spot not to lose. It pays `pays` to `per`, and 0 only returns the stake."""

    words: str
    when: dict[str, str | int | bool]  # facts of an Outcome, which must all hold
    pays: int | str  # a number, or the name of the setting that has it
    per: int = 1
    less_commission: bool = False
    given: dict[str, bool] = {}  # the settings under which a table has this line
    on_cloth: str = ""  # marks an exception to the spot's usual odds

    def odds(self, rules: BaccaratRules) -> Fraction:
        pays = getattr(rules, self.pays) if isinstance(self.pays, str) else self.pays
        return Fraction(pays, self.per)

    def commission_bp(self, rules: BaccaratRules) -> int:
        return rules.commission_bp if self.less_commission else 0

    def holds(self, outcome: Outcome) -> bool:
        return all(getattr(outcome, fact) == value for fact, value in self.when.items())


class SpotTerms(Struct, frozen=True):
    """The first of `lines` that holds settles a wager. If none does, it is lost."""

    key: str  # that presses it in the client
    lines: tuple[PayLine, ...]
    countable: bool = True  # so `side_bets_until_deal` stops it


def _bonus(key: str, side: Side) -> SpotTerms:
    name, wins = side.title(), {"winner": side}
    by_margin = {4: 1, 5: 2, 6: 4, 7: 6, 8: 10, 9: 30}
    lines = (
        PayLine(f"{name} wins with a natural", {**wins, "natural": True}, 1),
        *(
            PayLine(f"{name} wins by {margin}, with no natural", {**wins, "margin": margin}, pays)
            for margin, pays in by_margin.items()
        ),
        PayLine("A tie of naturals", {"winner": Winner.TIE, "natural": True}, 0),
    )
    return SpotTerms(key, lines)


def _pair(key: str, words: str, fact: str, pays: int | str) -> SpotTerms:
    return SpotTerms(key, (PayLine(words, {fact: True}, pays),))


_TIE_RETURNS = PayLine("A tie", {"winner": Winner.TIE}, 0)
_NO_COMMISSION = {"banker_six_pays_half": True}

# In the order of the cloth, from its top left.
PAY_TABLE: dict[Spot, SpotTerms] = {
    Spot.PLAYER_BONUS: _bonus("A", Side.PLAYER),
    Spot.EITHER_PAIR: _pair("E", "Either hand has a pair", "either_pair", 5),
    Spot.PERFECT_PAIR: _pair("F", "Either hand has a pair of one suit", "perfect_pair", 25),
    Spot.BANKER_BONUS: _bonus("S", Side.BANKER),
    Spot.PLAYER_PAIR: _pair("Q", "Player has a pair", "player_pair", "pair_pays"),
    Spot.TIE: SpotTerms(
        "T", (PayLine("The totals are equal", {"winner": Winner.TIE}, "tie_pays"),), countable=False
    ),
    Spot.BANKER_PAIR: _pair("W", "Banker has a pair", "banker_pair", "pair_pays"),
    Spot.PLAYER: SpotTerms(
        "P", (PayLine("Player wins", {"winner": Winner.PLAYER}, 1), _TIE_RETURNS), countable=False
    ),
    Spot.BANKER: SpotTerms(
        "B",
        (
            PayLine(
                "Banker wins on 6",
                {"winner": Winner.BANKER, "banker_total": 6},
                pays=1,
                per=2,
                given=_NO_COMMISSION,
                on_cloth="on 6",
            ),
            PayLine(
                "Banker wins on another total", {"winner": Winner.BANKER}, 1, given=_NO_COMMISSION
            ),
            PayLine(
                "Banker wins",
                {"winner": Winner.BANKER},
                pays=1,
                less_commission=True,
                given={"banker_six_pays_half": False},
            ),
            _TIE_RETURNS,
        ),
        countable=False,
    ),
}


def lines_of(rules: BaccaratRules, spot: Spot) -> list[PayLine]:
    return [
        line
        for line in PAY_TABLE[spot].lines
        if all(getattr(rules, name) == value for name, value in line.given.items())
    ]


def line_for(lines: list[PayLine], outcome: Outcome) -> PayLine | None:
    """None if the wager is lost."""
    return next((line for line in lines if line.holds(outcome)), None)
