"""Dealing, and the end of a deal."""

from collections.abc import Iterator

from games.core.actors import anonymous_name
from games.core.events import Event, ShuffleRetired
from games.core.game import Vault
from games.core.records import MatchStatus
from games.rummy import events
from games.rummy.hands.groups import labels
from games.rummy.hands.scoring import best_arrangement, hand_points
from games.rummy.play import deck
from games.rummy.results import DealEnding, Score, ScoreReason, ShownHand
from games.rummy.state import Deal, Hand, Match


def start(match: Match, vault: Vault) -> Iterator[Event]:
    tiebreaker = match.status is MatchStatus.TIEBREAK
    players = match.leaders if tiebreaker else tuple(seat.player for seat in match.seats)
    commitment = match.commitments[len(match.results)]
    secret = vault.secret(commitment)
    layout = deck.lay_out(secret, match.seeds, len(players))
    yield events.HandsDealt(
        match.id,
        deal_id=vault.new_id(),
        number=len(match.results) + 1,
        tiebreaker=tiebreaker,
        commitment=commitment,
        players=players,
        toss_winner=deck.toss(secret, match.seeds, players),
        cut_card=layout.cut_card,
        wild_rank=deck.wild_rank_of(layout.cut_card),
        open_card=layout.open_card,
        closed_count=len(layout.closed),
        hands=tuple(map(events.DealtHand, players, layout.hands)),
        full_receipts=True,
    )


def proceed(match: Match, deal: Deal, vault: Vault) -> Iterator[Event]:
    if deal.declared_by:
        yield from _finish(match, deal, deal.declared_by, DealEnding.DECLARED, vault)
    elif len(deal.still_in) == 1:
        yield from _finish(match, deal, deal.still_in[0].player, DealEnding.LAST_PLAYER, vault)
    elif deal.turns_taken >= match.rules.max_turns:
        # Of equal hands, min() takes the earlier in order of play.
        lowest = min(deal.still_in, key=lambda hand: hand_points(hand.cards, deal.wild_rank))
        yield from _finish(match, deal, lowest.player, DealEnding.MAX_TURNS, vault)
    elif not deal.closed_count and not deal.drawn_card:
        yield events.DeckReshuffled(*deal.ids, deal.reshuffles + 1, deal.open_deck[:-1])


def abandon(match: Match, deal: Deal, vault: Vault) -> Iterator[Event]:
    yield events.DealAbandoned(*deal.ids, _show_hands(deal))
    yield _retire_shuffle(deal, vault.secret_if_readable(deal.commitment))


def _finish(
    match: Match, deal: Deal, winner: str, ending: DealEnding, vault: Vault
) -> Iterator[Event]:
    shown = _show_hands(deal)
    scores = tuple(_score(*pair, winner) for pair in zip(deal.hands, shown, strict=True))
    yield events.DealScored(*deal.ids, deal.tiebreaker, winner, ending, scores, shown)
    yield _retire_shuffle(deal, vault.secret(deal.commitment))


def _score(hand: Hand, shown: ShownHand, winner: str) -> Score:
    if hand.player == winner:
        return Score(hand.player, shown.name, 0, ScoreReason.WON)
    points = shown.points if hand.points is None else hand.points
    return Score(hand.player, shown.name, points, hand.out_because or ScoreReason.HAND)


def _show_hands(deal: Deal) -> tuple[ShownHand, ...]:
    return tuple(_show(hand, deal) for hand in deal.hands)


def _show(hand: Hand, deal: Deal) -> ShownHand:
    name = anonymous_name(hand.player)
    best = best_arrangement(hand.cards, deal.wild_rank)
    found = labels(best.groups, deal.wild_rank)
    return ShownHand(hand.player, name, hand.cards, best.groups, found, best.ungrouped, best.points)


def _retire_shuffle(deal: Deal, secret: str | None) -> ShuffleRetired:
    return ShuffleRetired(deal.commitment, secret, deal.id, deal.match_id)
