"""How one player did in a deal or a match, in a line."""

from msgspec import Struct

from games.core.story import Showing, counted
from games.rummy.results import RummyDealResult, RummyMatchSummary, Score, ScoreReason

_HOW = {
    ScoreReason.HAND: "Lost",
    ScoreReason.DROPPED: "Dropped",
    ScoreReason.AUTO_DROPPED: "Dropped for missed turns",
    ScoreReason.WRONG_DECLARATION: "Declared wrongly",
}


def showing(record: Struct, player: str) -> Showing | None:
    if isinstance(record, RummyMatchSummary):
        return _in_match(record, player)
    score = _score(record, player) if isinstance(record, RummyDealResult) else None
    if score is None:
        return None
    if score.reason is ScoreReason.WON:
        return Showing("Won")
    text = f"{_HOW[score.reason]}, with {counted(score.points, 'point')}"
    return Showing(text, score.reason is ScoreReason.AUTO_DROPPED)


def _in_match(match: RummyMatchSummary, player: str) -> Showing | None:
    scores = [(deal, score) for deal in match.deals if (score := _score(deal, player))]
    lines = [
        f"{_HOW[score.reason]} in {'a tiebreaker' if deal.tiebreaker else f'deal {deal.number}'}"
        for deal, score in scores
        if score.reason not in (ScoreReason.WON, ScoreReason.HAND)
    ]
    rank = next((one.rank for one in match.standings if one.player == player), None)
    if match.winner and rank:
        lines.insert(0, f"Place {rank} of {len(match.standings)}")
    absent = any(score.reason is ScoreReason.AUTO_DROPPED for _, score in scores)
    return Showing(". ".join(lines), absent) if lines else None


def _score(deal: RummyDealResult, player: str) -> Score | None:
    return next((score for score in deal.scores if score.player == player), None)
