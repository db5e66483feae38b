"""The referee's reading of the rules of a deal. It calls nothing that decided the events."""

from collections.abc import Iterator

from games.core.commands import RUNNING
from games.core.records import MatchStatus
from games.rummy import events
from games.rummy.commands import DrawSource
from games.rummy.hands.groups import GroupLabel, declaration_fault, labels
from games.rummy.hands.scoring import best_arrangement, card_points, hand_points, without
from games.rummy.play import deck
from games.rummy.results import DealEnding, ScoreReason, ShownHand
from games.rummy.rules import HAND_SIZE, MAX_POINTS, MISSED_TURNS_TO_DROP
from games.rummy.state import Deal, Match, Table


def unless(holds: object, fault: str) -> Iterator[str]:
    if not holds:
        yield fault


def deal_faults(before: Table, event: events.DealEvent) -> Iterator[str]:
    match, deal = before.play.match, before.play.deal
    if not isinstance(event, events.DealAbandoned):
        yield from unless(before.status in RUNNING, f"play went on at a {before.status} table.")
    if match is None or match.id != event.match_id or match.waiting:
        yield "its match is not being played."
    elif isinstance(event, events.HandsDealt):
        yield from _dealing_faults(match, event)
    elif deal is None or deal.id != event.deal_id:
        yield f"{event.type_name()} came while it was not running."
    elif isinstance(event, events.DealAbandoned):
        yield from _shown_hand_faults(deal, event.hands)
    elif isinstance(event, events.PlayerDropped) and event.automatic:
        yield from _auto_drop_faults(deal, event)
    else:
        overdue = any(hand.missed_turns >= MISSED_TURNS_TO_DROP for hand in deal.still_in)
        yield from unless(not overdue, "a player missed three turns and was not dropped.")
        if isinstance(event, events.DealScored):
            yield from _score_faults(match, deal, event)
        else:
            yield from unless(not _outcome(match, deal), "play went on after it was decided.")
            yield from _move_faults(deal, event)


def _dealing_faults(match: Match, event: events.HandsDealt) -> Iterator[str]:
    played = len(match.results)
    tiebreaker = played == match.rules.deals
    due = played < match.rules.deals or (tiebreaker and match.status is MatchStatus.TIEBREAK)
    players = match.leaders if tiebreaker else tuple(seat.player for seat in match.seats)
    yield from unless(due and not match.deal, "no deal was due.")
    yield from unless(
        (event.number, event.tiebreaker) == (played + 1, tiebreaker), "it is misnumbered."
    )
    yield from unless(
        match.commitments[played : played + 1] == (event.commitment,),
        "it does not use the shuffle committed for it.",
    )
    yield from unless(
        event.players == players == tuple(hand.player for hand in event.hands),
        "the wrong players were dealt in.",
    )
    yield from unless(
        event.wild_rank == deck.wild_rank_of(event.cut_card), "the wild rank is not the cut card's."
    )
    yield from unless(
        event.closed_count == len(deck.pack(len(players))) - HAND_SIZE * len(players) - 2,
        "the closed deck is the wrong size.",
    )


def _move_faults(deal: Deal, event: events.DealEvent) -> Iterator[str]:
    hand = deal.hand_on_turn
    player = getattr(event, "player", deal.turn)
    if player != deal.turn:
        yield f"{player} moved out of turn."
        return
    match event:
        case events.CardDrawn():
            if event.source is DrawSource.OPEN:
                possible = deal.can_draw_open and event.card == deal.open_card
            else:
                possible = not deal.drawn_card and deal.closed_count > 0
            yield from unless(possible, f"{player} drew a card that could not be drawn.")
        case events.CardDiscarded() | events.HandDeclared() if not deal.drawn_card:
            yield f"{player} parted with a card before drawing."
        case events.CardDiscarded() | events.HandDeclared() if event.card not in hand.cards:
            yield f"{player} parted with a card not held."
        case events.HandDeclared(card=str(card)):
            yield from _declaration_faults(event, without(hand.cards, card), deal.wild_rank)
        case events.TurnMissed():
            yield from unless(
                (event.in_a_row, event.discarded) == (hand.missed_turns + 1, deal.drawn_card),
                f"{player}'s missed turn has the wrong count or discard.",
            )
        case events.PlayerDropped():
            allowed = deal.allows_drops and not deal.drawn_card
            yield from unless(allowed, f"{player} was not allowed to drop.")
            yield from unless(event.points == hand.drop_points, f"{player}'s drop is misscored.")
        case events.DeckReshuffled():
            yield from unless(
                (0, event.number, event.cards)
                == (deal.closed_count, deal.reshuffles + 1, deal.open_deck[:-1]),
                "the reshuffle was not due, or is not of the open deck less its top card.",
            )


def _declaration_faults(
    event: events.HandDeclared, kept: tuple[str, ...], wild_rank: str
) -> Iterator[str]:
    groups, ungrouped = event.groups or (), event.ungrouped or ()
    if sorted(sum(groups, ungrouped)) != sorted(kept):
        yield f"{event.player} declared cards that were not their hand."
        return
    if event.arranged_by_server:
        valid = best_arrangement(kept, wild_rank).valid
    else:
        valid = declaration_fault(groups, wild_rank, ungrouped) is None
    yield from unless(event.valid == valid, f"{event.player}'s declaration was misjudged.")


def _auto_drop_faults(deal: Deal, event: events.PlayerDropped) -> Iterator[str]:
    hand = deal.hand_of(event.player)
    if hand is None or hand.out_because or hand.missed_turns != MISSED_TURNS_TO_DROP:
        yield f"{event.player} was dropped without missing three turns in a row."
    elif event.points != hand_points(hand.cards, deal.wild_rank):
        yield f"{event.player}'s drop is misscored."


def _outcome(match: Match, deal: Deal) -> tuple[str, DealEnding] | None:
    if deal.declared_by:
        return deal.declared_by, DealEnding.DECLARED
    if len(deal.still_in) == 1:
        return deal.still_in[0].player, DealEnding.LAST_PLAYER
    if deal.turns_taken < match.rules.max_turns:
        return None
    points = [hand_points(hand.cards, deal.wild_rank) for hand in deal.still_in]
    return deal.still_in[points.index(min(points))].player, DealEnding.MAX_TURNS


def _score_faults(match: Match, deal: Deal, event: events.DealScored) -> Iterator[str]:
    outcome = _outcome(match, deal)
    yield from unless(outcome == (event.winner, event.ending), f"{event.winner} had not won it.")
    yield from unless(event.tiebreaker == deal.tiebreaker, "chips move in all but a tiebreaker.")
    yield from _shown_hand_faults(deal, event.hands)
    if [score.player for score in event.scores] != [hand.player for hand in deal.hands]:
        yield "it does not have one score for each player."
        return
    for hand, score in zip(deal.hands, event.scores, strict=True):
        if hand.player == event.winner:
            points, reason = 0, ScoreReason.WON
        elif hand.out_because:
            points, reason = hand.points or 0, hand.out_because
        else:
            points, reason = hand_points(hand.cards, deal.wild_rank), ScoreReason.HAND
        yield from unless(
            (score.points, score.reason) == (points, reason),
            f"{hand.player} scored {score.points} ({score.reason}), not {points} ({reason}).",
        )


def _shown_hand_faults(deal: Deal, shown: tuple[ShownHand, ...]) -> Iterator[str]:
    if [(s.player, s.cards) for s in shown] != [(hand.player, hand.cards) for hand in deal.hands]:
        yield "the hands shown are not those held."
        return
    for hand in shown:
        yield from unless(
            _is_best_arrangement(hand, deal.wild_rank),
            f"{hand.player}'s hand is not shown in its best arrangement.",
        )


def _is_best_arrangement(hand: ShownHand, wild_rank: str) -> bool:
    """Checks the groups on their merits, so that a later scorer may choose among equals."""
    if sorted(sum(hand.groups, hand.ungrouped)) != sorted(hand.cards):
        return False
    if hand.labels != labels(hand.groups, wild_rank) or GroupLabel.INVALID in hand.labels:
        return False
    counted = hand.cards if declaration_fault(hand.groups, wild_rank) else hand.ungrouped
    as_shown = min(card_points(counted, wild_rank), MAX_POINTS)
    return hand.points == as_shown == hand_points(hand.cards, wild_rank)
