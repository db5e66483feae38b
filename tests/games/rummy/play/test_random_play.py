"""Whole matches of seeded random play, with what must always hold checked after every command."""

import re
from collections import Counter
from random import Random

import msgspec
import pytest

from games.core import lifecycle
from games.core.actors import SPECTATOR
from games.core.commands import Void
from games.core.events import ShuffleRetired
from games.rummy import events
from games.rummy.commands import Declare, Discard, Drop
from games.rummy.game import RUMMY
from games.rummy.hands.scoring import best_discard
from games.rummy.play import deck
from tests.games.rummy.rigged import NAMES, READY, WORTH_10, WORTH_25, RummyTable
from tests.support.memory import AUDITOR, MANAGER


def cards_in(value):
    return set(re.findall(r"\b(?:[2-9ATJQK][SHDC]|JK)\b", msgspec.json.encode(value).decode()))


def act(table, random):
    seen, luck = table.seen, random.random()
    if luck < 0.002:
        return table.send(MANAGER, Void("Drill"))
    if not seen.turn or luck < 0.1 or seen.turn == "chen":
        return table.expire()
    if not seen.has_drawn:
        if luck < 0.13 and "drop" in table.legal_actions(table.players[seen.turn]):
            return table.move(Drop())
        return table.draw("open" if seen.can_draw_open and luck < 0.3 else "closed")
    card, kept = best_discard(table.hand(seen.turn), seen.wild_rank)
    return table.move(Declare(card) if kept.valid or luck < 0.12 else Discard(card))


def check_conservation(table):
    match, deal = table.state.play.match, table.state.play.deal
    assert table.chips() == [seat.chips for seat in match.seats]
    assert sum(table.chips()) == 80 * match.rules.deals * match.rules.seats
    if deal:
        out = Counter([deal.cut_card, *deal.open_deck, *(c for h in deal.hands for c in h.cards)])
        pack = Counter(deck.pack(len(deal.hands)))
        assert out <= pack
        assert out.total() + deal.closed_count == pack.total()


def check_views(table, viewers):
    if deal := table.state.play.deal:
        face_up = {*deal.open_deck, deal.cut_card, *(r.cut_card for r in table.seen.match.deals)}
        for viewer in viewers:
            own = deal.hand_of(viewer.id)
            assert table.view(viewer).open_deck == deal.open_deck
            assert cards_in(table.view(viewer)) <= face_up | set(own.cards if own else ())


def check_events(table, viewer):
    """The viewer learns only of cards that they held or that lay face up in that deal."""
    known = set()
    for event, after in table.steps:
        if isinstance(event, events.HandsDealt):
            known = {event.cut_card}
        if deal := after.play.deal:
            own = deal.hand_of(viewer.id)
            known |= {*deal.open_deck, *(own.cards if own else ())}
        redacted = lifecycle.redact(RUMMY, event, viewer, revealed=False)
        assert type(redacted) is type(event)
        assert cards_in(redacted) <= known
        assert not (isinstance(redacted, ShuffleRetired) and redacted.secret)
        assert lifecycle.redact(RUMMY, event, viewer, revealed=True) == event


@pytest.mark.parametrize("seed", range(15))
def test_random_play_conserves_everything_hides_every_card_and_satisfies_the_referee(seed):
    random, seats = Random(seed), 2 + seed % 5
    table = RummyTable(
        seed=seed,
        seats=seats,
        deals=random.randint(1, 3),
        max_turns=random.choice([10, 60]),
        entry_fee=random.choice([0, 777]),
        pause_seconds=random.choice([0, 5]),
    ).start()
    viewers = [SPECTATOR, MANAGER, AUDITOR, *(table.players[name] for name in NAMES[:seats])]
    while table.state.play.match:
        check_conservation(table)
        check_views(table, viewers)
        act(table, random)
    for viewer in viewers:
        check_events(table, viewer)
    assert table.is_settled()
    assert sum(table.nets()) == -table.ledger[table.books.rake] == -table.seen.last_match.rake
    assert table.faults() == []


def test_a_player_sees_their_own_cards_in_events_and_everyone_sees_the_scores(new_table):
    table = new_table(seats=3).start(WORTH_10, READY, WORTH_25)
    asha = table.players["asha"]
    table.declare()
    for own in (table.last(events.CardDrawn), table.last(events.HandDeclared)):
        assert RUMMY.redact(own, asha, revealed=False) == own
    [hand] = RUMMY.redact(table.last(events.HandsDealt), asha, revealed=False).hands
    assert hand.cards == tuple(WORTH_10.split())
    table.declare()
    scored = table.last(events.DealScored)
    public = RUMMY.redact(scored, SPECTATOR, revealed=False)
    assert (public.scores, public.hands) == (scored.scores, ())
    assert [hand.points for hand in scored.hands] == [10, 0, 25]
