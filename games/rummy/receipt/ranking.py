"""What a receipt proves of a match's ranking."""

from collections import Counter

from games.core.receipt import Reading
from games.rummy import events
from games.rummy.rules import CHIPS_PER_DEAL


def judge_ranking(
    reading: Reading, deals: int, started: events.MatchStarted, end: events.MatchFinished
) -> None:
    scored = reading.all(events.DealScored, match_id=end.match_id)
    regular = [one for one in scored if not one.tiebreaker]
    tiebreakers = [one for one in scored if one.tiebreaker]
    # A receipt without moves has no other deal's scores either.
    if len(regular) < deals and not reading.moves:
        reading.unproved.append("That the match's ranking follows from the scores of its deals.")
        return
    chips = Counter({one.player: CHIPS_PER_DEAL * deals for one in started.stacks})
    for deal in regular:
        for score in deal.scores:
            chips[score.player] -= score.points
            chips[deal.winner] += score.points
    counts = sorted(chips.values(), reverse=True)
    leaders = sorted(player for player, count in chips.items() if count == counts[0])
    if len(leaders) == 1:
        is_decided = not tiebreakers
    elif tiebreakers or (reading.player in leaders and reading.moves):
        played = [(sorted(s.player for s in one.scores), one.winner) for one in tiebreakers]
        is_decided = played == [(leaders, end.winner)]
    else:
        is_decided = True
        reading.unproved.append("Who won the tiebreaker: only its own players' receipts have it.")

    def rank(player: str) -> int:
        return 1 if player == end.winner else max(2, counts.index(chips[player]) + 1)

    due = [(player, count, rank(player)) for player, count in chips.items()]
    found = [(one.player, one.chips, one.rank or 0) for one in end.standings]
    reading.claim(
        len({one.deal_id for one in regular}) == len(regular) == deals
        and is_decided
        and end.winner in leaders
        and sorted(found) == sorted(due),
        "The ranking follows from the scores of the match's deals: "
        f"your rank is {rank(reading.player)}, with a chip count of {chips[reading.player]}.",
    )
    if len(scored) > 1:
        reading.unproved.append(
            "That the match's other deals were scored by the rules: each has a receipt of its own."
        )
