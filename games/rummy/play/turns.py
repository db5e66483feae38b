"""A turn: draw, then discard or declare. Or drop, or miss it."""

from collections.abc import Iterator

from games.core.cards import Card, parse_card
from games.core.events import Event
from games.core.game import Vault
from games.core.refusals import Refused
from games.rummy import events
from games.rummy.commands import Declare, Discard, Draw, DrawSource, Move, parse_groups
from games.rummy.hands.groups import declaration_fault
from games.rummy.hands.scoring import best_arrangement, hand_points, without
from games.rummy.play import deck
from games.rummy.rules import MISSED_TURNS_TO_DROP
from games.rummy.state import Deal, Match


def deal_to_move_in(match: Match, player: str) -> Deal:
    if match.deal is None:
        raise Refused("no_deal", "No deal is being played. Wait for the cards.")
    hand = match.deal.hand_of(player)
    if hand is None:
        raise Refused("not_in_deal", "Only those tied for the most chips play the tiebreaker.")
    if hand.out_because:
        raise Refused("not_in_deal", "You are out of this deal.")
    if match.deal.turn != player:
        raise Refused("not_your_turn", "It is another player's turn.")
    return match.deal


def check_is_meant(deal: Deal, move: Move) -> None:
    if move.deal_id not in (None, deal.id) or move.turn_number not in (None, deal.turn_number):
        raise Refused("turn_over", "That turn is over, so the move was not made.")


def check_may_draw(deal: Deal) -> None:
    if deal.drawn_card:
        raise Refused("already_drawn", "You have drawn this turn. Discard or declare.")


def check_may_drop(deal: Deal) -> None:
    if not deal.allows_drops:
        raise Refused("drop_not_allowed", "Nobody may drop in a two-player deal.")
    check_may_draw(deal)


def check_has_drawn(deal: Deal) -> None:
    if not deal.drawn_card:
        raise Refused("draw_first", "Draw a card before you discard or declare.")


def draw(match: Match, deal: Deal, command: Draw, vault: Vault) -> Iterator[Event]:
    if command.source is DrawSource.CLOSED:
        card = _top_of_closed_deck(deal, vault.secret(deal.commitment), match.seeds)
    elif deal.can_draw_open:
        card = deal.open_deck[-1]
    else:
        detail = "A discarded joker cannot be drawn. Draw from the closed deck."
        raise Refused("discarded_joker", detail, "source")
    yield events.CardDrawn(*deal.ids, deal.turn, command.source, card)


def discard(deal: Deal, command: Discard) -> Iterator[Event]:
    yield events.CardDiscarded(*deal.ids, deal.turn, _held_card(deal, command.card))


def declare(deal: Deal, command: Declare) -> Iterator[Event]:
    card = _held_card(deal, command.card)
    kept = without(deal.hand_on_turn.cards, card)
    if command.groups is None:
        best = best_arrangement(kept, deal.wild_rank)
        groups, ungrouped = best.groups, best.ungrouped
    else:
        groups, ungrouped = parse_groups(command.groups), ()
        if sorted(shown for group in groups for shown in group) != sorted(kept):
            detail = "The groups must be exactly your 13 cards, without the finish card."
            raise Refused("groups_mismatch", detail, "groups")
    fault = declaration_fault(groups, deal.wild_rank, ungrouped)
    yield events.HandDeclared(
        *deal.ids,
        deal.turn,
        valid=fault is None,
        card=card,
        groups=groups,
        ungrouped=ungrouped,
        arranged_by_server=command.groups is None,
        reason=fault,
    )


def drop(deal: Deal) -> Iterator[Event]:
    points = deal.hand_on_turn.drop_points
    yield events.PlayerDropped(*deal.ids, deal.turn, points, automatic=False)


def miss_turn(deal: Deal) -> Iterator[Event]:
    in_a_row = deal.hand_on_turn.missed_turns + 1
    yield events.TurnMissed(*deal.ids, deal.turn, in_a_row, discarded=deal.drawn_card)
    if in_a_row == MISSED_TURNS_TO_DROP:
        points = hand_points(deal.kept_cards, deal.wild_rank)
        yield events.PlayerDropped(*deal.ids, deal.turn, points, automatic=True)


def _held_card(deal: Deal, text: str) -> Card:
    card = parse_card(text, "card")
    if card not in deal.hand_on_turn.cards:
        raise Refused("card_not_held", f"You do not hold {card}.", "card", card=card)
    return card


def _top_of_closed_deck(deal: Deal, secret: str, seeds: tuple[str, ...]) -> Card:
    if deal.reshuffles:
        closed = deck.reshuffle(secret, seeds, deal.reshuffles, deal.reshuffled_cards)
    else:
        closed = deck.lay_out(secret, seeds, len(deal.hands)).closed
    return closed[-deal.closed_count]
