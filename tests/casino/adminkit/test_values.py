from msgspec import Struct, inspect

from casino.adminkit.references import References
from casino.adminkit.values import Terms, Values, money_in
from casino.tables.registry import all_games
from games.core import codec
from games.core.fields import Money


class Tip(Struct):
    gift: Money
    refund: Money | None
    amount: int


def structs_in(info):
    if isinstance(info, inspect.StructType):
        yield info.cls
        inner = [field.type for field in info.fields]
    else:
        inner = [*getattr(info, "types", ()), getattr(info, "item_type", None)]
    for one in filter(None, inner):
        yield from structs_in(one)


def test_money_is_what_a_type_declares_and_not_what_a_name_suggests():
    html = Values(Terms("INR"), References(None)).html([Tip(125_050, None, 1200)])
    assert "<td>1,250.50 INR</td><td>\N{EN DASH}</td><td>1,200</td>" in html


def test_the_games_declare_the_money_in_their_events_and_results():
    marked = {}
    for game in all_games().values():
        shown = [*codec.event_types(game), game.deal_result_type, game.match_summary_type]
        for info in map(inspect.type_info, filter(None, shown)):
            marked |= {kind.__name__: money_in(kind) for kind in structs_in(info)}
    assert {name: money for name, money in marked.items() if money and "Rules" not in name} == {
        "Bet": {"amount"},
        "Shortfall": {"amount"},
        "Repayment": {"amount"},
        "Payout": {"amount", "win", "commission", "paid"},
        "SeatTaken": {"fee"},
        "FeeRefunded": {"fee"},
        "MatchFinished": {"prize", "rake"},
        "RummyMatchSummary": {"prize", "rake"},
    }
