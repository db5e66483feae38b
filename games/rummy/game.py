"""Deals Rummy, as tables know it."""

from collections.abc import Mapping

from msgspec import Struct

from games.core.game import Game
from games.rummy import hidden, postings, records, views
from games.rummy.commands import COMMANDS
from games.rummy.events import EVENTS
from games.rummy.play import decider, evolution
from games.rummy.referee import RummyReferee
from games.rummy.results import RummyDealCards, RummyDealResult, RummyMatchSummary
from games.rummy.rules import MAX_DEALS, RummyRules
from games.rummy.state import Play


class DealsRummy:
    name = "rummy"
    title = "Deals Rummy"
    rules_type = RummyRules
    play_type = Play
    view_type: type[Struct] = views.RummyView
    deal_result_type: type[Struct] = RummyDealResult
    deal_cards_type: type[Struct] = RummyDealCards
    match_summary_type: type[Struct] | None = RummyMatchSummary
    events = EVENTS
    commands = COMMANDS
    shuffles_ahead = MAX_DEALS + 1  # and one for a tiebreaker
    hidden_cards = hidden.HiddenHands()

    permit = staticmethod(decider.permit)
    decide = staticmethod(decider.decide)
    proceed = staticmethod(decider.proceed)
    countdown = staticmethod(decider.countdown)
    evolve = staticmethod(evolution.evolve)
    postings = staticmethod(postings.postings)
    records = staticmethod(records.records)
    summary = staticmethod(views.summary)
    view = staticmethod(views.view)
    glance, glance_type = staticmethod(views.glance), views.RummyGlance
    hands = staticmethod(hidden.hands)
    redact = staticmethod(views.redact)

    def check_rules(self, rules: RummyRules) -> None:
        """Settings that are each in range always fit together."""

    def house_edge(self, rules: RummyRules) -> Mapping[str, float]:
        return {}

    def new_play(self) -> Play:
        return Play()

    def referee(self) -> RummyReferee:
        return RummyReferee()


RUMMY: Game[RummyRules, Play] = DealsRummy()
