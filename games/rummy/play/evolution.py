"""Folding events into the state."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from games.core.cards import Card
from games.core.events import Event
from games.core.records import DealStatus, MatchStatus
from games.rummy import events
from games.rummy.commands import DrawSource
from games.rummy.hands.scoring import without
from games.rummy.results import ScoreReason
from games.rummy.rules import MAX_POINTS
from games.rummy.state import Deal, Hand, Match, Play, Seat

_ENDED = (MatchStatus.FINISHED, MatchStatus.VOID)
_COMMONEST = (events.CardDrawn, events.CardDiscarded)


def evolve(play: Play, event: Event) -> Play:
    if isinstance(event, events.MatchOpened):
        return replace(play, match=Match(event.match_id, event.rules))
    if play.match is None:
        raise ValueError(f"{event.type_name()} needs a match.")
    match = _evolve_match(play.match, event)
    last_deal = match.results[-1] if match.results else play.last_deal
    if match.status in _ENDED:
        return Play(None, match, last_deal)
    return Play(match, play.last_match, last_deal)


def _evolve_match(match: Match, event: Event) -> Match:
    if match.deal and type(event) in _COMMONEST:
        if type(event) is events.CardDrawn and not match.anybody_moved:
            match = replace(match, anybody_moved=True)
        return _move(match, event)
    match event:
        case events.SeatTaken():
            seat = Seat(event.player, event.name, event.wager_id, event.client_seed)
            return replace(match, seats=(*match.seats, replace(seat, will_seed=event.will_seed)))
        case events.SeatSeeded():
            seeded = replace(match.seat_of(event.player), client_seed=event.client_seed)
            seats = (seeded if seat.player == event.player else seat for seat in match.seats)
            return replace(match, seats=tuple(seats))
        case events.FeeRefunded() if match.waiting:
            staying = tuple(seat for seat in match.seats if seat.player != event.player)
            return replace(match, seats=staying)
        case events.FeeRefunded():
            return match  # a started match keeps its players on record
        case events.MatchStarted():
            match = _add_chips(match, Counter({s.player: s.chips for s in event.stacks}))
            return replace(
                match, status=MatchStatus.PLAYING, commitments=event.commitments, seeds=event.seeds
            )
        case events.HandsDealt():
            return replace(match, deal=_new_deal(event))
        case events.TiebreakScheduled():
            return replace(match, status=MatchStatus.TIEBREAK)
        case events.MatchFinished():
            paid = replace(match, winner=event.winner, prize=event.prize, rake=event.rake)
            return replace(paid, status=MatchStatus.FINISHED)
        case events.MatchVoided():
            void = replace(match, void_cause=event.cause, void_reason=event.reason or None)
            return replace(void, status=MatchStatus.VOID)
    if match.deal is None:
        raise ValueError(f"{event.type_name()} needs a deal.")
    return _evolve_running(match, match.deal, event)


def _evolve_running(match: Match, deal: Deal, event: Event) -> Match:
    match event:
        case events.DealScored():
            result = replace(
                deal.result(DealStatus.FINISHED),
                winner=event.winner,
                ending=event.ending,
                scores=event.scores,
            )
            match = _add_chips(match, _chips_moved(event))
            return replace(match, deal=None, results=(*match.results, result))
        case events.DealAbandoned():
            return replace(match, deal=None, results=(*match.results, deal.result(DealStatus.VOID)))
        case events.PlayerDropped(automatic=False):
            match = replace(match, anybody_moved=True)
    return _move(match, event)


def _move(match: Match, event: Event) -> Match:
    """A deal whose cards were lost with their key stands still, until it is voided."""
    deal = match.deal
    return replace(match, deal=_evolve_deal(deal, event)) if deal and deal.hands[0].cards else match


def _evolve_deal(deal: Deal, event: Event) -> Deal:
    match event:
        case events.CardDrawn(card=str(card)):
            cards = (*deal.hand_on_turn.cards, card)
            deal = _change_hand(deal, event.player, cards=cards, has_ever_drawn=True)
            if event.source is DrawSource.OPEN:
                return replace(deal, drawn_card=card, open_deck=deal.open_deck[:-1])
            return replace(deal, drawn_card=card, closed_count=deal.closed_count - 1)
        case events.CardDiscarded():
            deal = _change_hand(deal, event.player, missed_turns=0)
            return _pass_turn(_discard(deal, event.card))
        case events.HandDeclared(valid=True, card=str(card)):
            deal = _change_hand(deal, event.player, cards=without(deal.hand_on_turn.cards, card))
            return replace(deal, drawn_card=None, declared_by=event.player)
        case events.HandDeclared(card=str(card)):
            deal = _discard(deal, card)
            return _put_out(deal, event.player, ScoreReason.WRONG_DECLARATION, MAX_POINTS)
        case events.TurnMissed():
            deal = _change_hand(deal, event.player, missed_turns=event.in_a_row)
            return _pass_turn(_discard(deal, event.discarded) if event.discarded else deal)
        case events.PlayerDropped():
            reason = ScoreReason.AUTO_DROPPED if event.automatic else ScoreReason.DROPPED
            return _put_out(deal, event.player, reason, event.points)
        case events.DeckReshuffled():
            deal = replace(deal, reshuffles=event.number, reshuffled_cards=event.cards)
            return replace(deal, open_deck=deal.open_deck[-1:], closed_count=len(event.cards))
    raise ValueError(f"{event.type_name()} cannot be folded in with its cards hidden.")


def _new_deal(event: events.HandsDealt) -> Deal:
    hands = tuple(Hand(hand.player, hand.cards) for hand in event.hands)
    hands = hands or tuple(Hand(player, ()) for player in event.players)
    first = event.players.index(event.toss_winner)
    return Deal(
        match_id=event.match_id,
        id=event.deal_id,
        number=event.number,
        tiebreaker=event.tiebreaker,
        commitment=event.commitment,
        cut_card=event.cut_card,
        wild_rank=event.wild_rank,
        hands=hands[first:] + hands[:first],
        turn=event.toss_winner,
        open_deck=(event.open_card,),
        closed_count=event.closed_count,
    )


def _change_hand(deal: Deal, player: str, **changes: Any) -> Deal:
    hands = [replace(hand, **changes) if hand.player == player else hand for hand in deal.hands]
    return replace(deal, hands=tuple(hands))


def _discard(deal: Deal, card: Card) -> Deal:
    deal = _change_hand(deal, deal.turn, cards=without(deal.hand_on_turn.cards, card))
    return replace(
        deal, open_deck=(*deal.open_deck, card), drawn_card=None, anything_discarded=True
    )


def _put_out(deal: Deal, player: str, reason: ScoreReason, points: int) -> Deal:
    deal = _change_hand(deal, player, out_because=reason, points=points)
    # An automatic drop follows a missed turn, which has already passed the turn on.
    return _pass_turn(deal) if deal.turn == player else deal


def _pass_turn(deal: Deal) -> Deal:
    after = deal.hands.index(deal.hand_on_turn) + 1
    following = deal.hands[after:] + deal.hands[:after]
    player = next(hand.player for hand in following if hand.out_because is None)
    return replace(deal, turn=player, turns_taken=deal.turns_taken + 1)


def _chips_moved(event: events.DealScored) -> Counter[str]:
    moved: Counter[str] = Counter()
    if not event.tiebreaker:
        for score in event.scores:
            moved[score.player] -= score.points
            moved[event.winner] += score.points
    return moved


def _add_chips(match: Match, chips: Counter[str]) -> Match:
    seats = (replace(seat, chips=seat.chips + chips[seat.player]) for seat in match.seats)
    return replace(match, seats=tuple(seats))
