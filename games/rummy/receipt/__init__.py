"""What a receipt proves of a deal of Rummy, and of the money of its match."""

from games.core.events import Event, ShuffleRetired
from games.core.fields import BASIS_POINTS
from games.core.receipt import Incomplete, Reading, Shuffled
from games.rummy import events
from games.rummy.play.deck import pack, wild_rank_of
from games.rummy.receipt.moves import MOVES, first_wrong
from games.rummy.receipt.ranking import judge_ranking
from games.rummy.referee import card_faults
from games.rummy.rules import HAND_SIZE, RummyRules

THE_WINNERS = {"wager_id": "", "prize": 0, "rake": 0}


def judge(reading: Reading) -> None:
    dealt = reading.one(events.HandsDealt, deal_id=reading.deal_id)
    opened = reading.one(events.MatchOpened, match_id=dealt.match_id)
    started = reading.one(events.MatchStarted, match_id=dealt.match_id)
    seats = reading.all(events.SeatTaken, match_id=dealt.match_id, player=reading.player)
    hands = [hand.cards for hand in dealt.hands if hand.player == reading.player]
    if not seats or not hands:
        raise Incomplete("It shows no seat and hand of its player.")
    seat = seats[-1]  # they may have left, and come back
    shuffle = _cards(reading, opened.rules, seat, started, dealt)
    reading.claim(
        seat.fee == opened.rules.entry_fee and reading.in_order(opened, seat, started, dealt),
        f"Before the match began, you paid the entry fee of {reading.money(seat.fee)}.",
    )
    reading.proved.append(f"You were dealt {' '.join(hands[0])}, with {dealt.wild_rank} wild.")
    _result(reading, opened.rules, shuffle, dealt)
    _payout(reading, opened, started, seat)


def _cards(
    reading: Reading,
    rules: RummyRules,
    seat: events.SeatTaken,
    started: events.MatchStarted,
    dealt: events.HandsDealt,
) -> Shuffled | None:
    """The shuffle, if the deal began from it."""
    seeded = reading.all(events.SeatSeeded, match_id=dealt.match_id, player=reading.player)
    own: list[tuple[Event, str]] = [(one, one.client_seed) for one in seeded]
    own += [(seat, seat.client_seed)] if seat.client_seed else []
    commitments = started.commitments[dealt.number - 1 : dealt.number]
    if commitments != (dealt.commitment,):
        reading.faults.append(f"Deal {dealt.number} used the shuffle that was set aside for it.")
    is_tiebreaker = dealt.number > rules.deals
    seated = (one.player for one in started.stacks)
    due = tuple(one for one in seated if one in dealt.players or not is_tiebreaker)
    if (dealt.tiebreaker, dealt.players) != (is_tiebreaker, due):
        reading.faults.append(f"Deal {dealt.number} was dealt to the match's players.")
    shuffle = reading.shuffle(
        dealt.commitment,
        began=started,
        seeds=started.seeds,
        own_seeds=own,
        among=started.commitments,
    )
    if not shuffle:
        return None
    players = len(dealt.players)
    follows = (
        not any(card_faults(dealt, (), *shuffle))
        and tuple(hand.player for hand in dealt.hands) == dealt.players
        and dealt.wild_rank == wild_rank_of(dealt.cut_card)
        and dealt.closed_count == len(pack(players)) - HAND_SIZE * players - 2
    )
    reading.claim(
        follows,
        "Every hand, the wild joker, the first open card and the toss came from the shuffle.",
    )
    return shuffle if follows else None


def _moves(
    reading: Reading,
    rules: RummyRules,
    shuffle: Shuffled | None,
    dealt: events.HandsDealt,
    ended: events.DealEvent,
) -> bool:
    """Whether every move, and the deal's end, is proved."""
    moves: list[events.DealEvent] | None = reading.moves_between(dealt, ended, MOVES)
    if dealt.full_receipts:
        reading.one(ShuffleRetired, commitment=dealt.commitment)
        if moves is None:
            raise Incomplete("Its moves are not all that the log recorded, or not in order.")
    if moves is None:
        reading.unproved.append(
            "That the cards drawn later came from the shuffle, or that the hands were scored by "
            "the rules: this receipt leaves the moves out. Get it again to have them."
        )
    if moves is None or not shuffle:
        return False
    if wrong := first_wrong(rules, shuffle, dealt, moves, ended):
        what = f"Event {reading.version_of(wrong)} ({wrong.type_name().replace('_', ' ')})"
        reading.faults.append(f"{what} follows from the shuffle and the rules.")
        return False
    reading.proved.append(
        "Every draw and reshuffle followed from the shuffle, and every move kept to the rules."
    )
    return True


def _result(
    reading: Reading, rules: RummyRules, shuffle: Shuffled | None, dealt: events.HandsDealt
) -> None:
    if abandoned := reading.all(events.DealAbandoned, deal_id=dealt.deal_id):
        _moves(reading, rules, shuffle, dealt, abandoned[0])
        reading.claim(reading.in_order(dealt, abandoned[0]), "The deal was abandoned unscored.")
        return
    scored = reading.one(events.DealScored, deal_id=dealt.deal_id)
    is_proved = _moves(reading, rules, shuffle, dealt, scored)
    points = sum(score.points for score in scored.scores if score.player == reading.player)
    held = " ".join(
        card for one in scored.hands if one.player == reading.player for card in one.cards
    )
    outcome = "won the deal" if scored.winner == reading.player else f"lost by {points} points"
    basis = "Each score follows from the rules:" if is_proved else "The house recorded that"
    sentence = f"{basis} you {outcome}, holding {held}."
    reading.claim(reading.in_order(dealt, scored), sentence)


def _payout(
    reading: Reading,
    opened: events.MatchOpened,
    started: events.MatchStarted,
    seat: events.SeatTaken,
) -> None:
    finished = reading.all(events.MatchFinished, THE_WINNERS, match_id=seat.match_id)
    if reading.all(events.MatchVoided, match_id=seat.match_id):
        refunds = reading.all(events.FeeRefunded, wager_id=seat.wager_id)
        reading.claim(
            [(one.player, one.fee) for one in refunds] == [(seat.player, seat.fee)],
            f"The match was void, and your {reading.money(seat.fee)} was returned.",
        )
        reading.unproved.append("That the house had good reason to void the match.")
    elif not finished:
        reading.unproved.append("Your payout: get the receipt again when the match has ended.")
    else:
        [end, *_] = finished
        judge_ranking(reading, opened.rules.deals, started, end)
        firsts = [one.player for one in end.standings if one.rank == 1]
        if end.winner != reading.player:
            sentence = "Another player came first in the match, so you were paid nothing."
            reading.claim(firsts == [end.winner], sentence)
            return
        fees = seat.fee * len(started.stacks)
        rake = fees * opened.rules.rake_bp // BASIS_POINTS
        reading.claim(
            (end.wager_id, end.prize, end.rake) == (seat.wager_id, fees - rake, rake),
            f"You won the match and were paid {reading.money(end.prize)}, as the rules require.",
        )
