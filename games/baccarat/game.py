"""Baccarat, as tables know it."""

from msgspec import Struct

from games.baccarat import postings, records, state, views
from games.baccarat.cards import exposure
from games.baccarat.cards.odds import house_edges
from games.baccarat.commands import COMMANDS
from games.baccarat.events import EVENTS
from games.baccarat.play import decider, limits, permits
from games.baccarat.referee import BaccaratReferee
from games.baccarat.rules import BaccaratRules
from games.baccarat.state import BaccaratTable, Play
from games.core.actors import Actor
from games.core.events import Event
from games.core.fields import MAX_AMOUNT
from games.core.game import Exposure, Game, Summary


class Baccarat:
    name = "baccarat"
    title = "Baccarat"
    rules_type = BaccaratRules
    play_type = Play
    view_type: type[Struct] = views.BaccaratView
    deal_result_type: type[Struct] = records.BaccaratDealResult
    deal_cards_type: type[Struct] = records.BaccaratDealCards
    match_summary_type: type[Struct] | None = None
    events = EVENTS
    commands = COMMANDS
    shuffles_ahead = 1

    check_rules = staticmethod(limits.check_rules)
    permit = staticmethod(permits.permit)
    decide = staticmethod(decider.decide)
    proceed = staticmethod(decider.proceed)
    evolve = staticmethod(state.evolve)
    countdown = staticmethod(state.countdown)
    postings = staticmethod(postings.postings)
    records = staticmethod(records.records)
    view = staticmethod(views.view)
    glance, glance_type = staticmethod(views.glance), views.BaccaratGlance

    def house_edge(self, rules: BaccaratRules) -> dict[str, float]:
        return {spot.value: float(edge) for spot, edge in house_edges(rules).items()}

    def exposure(self, table: BaccaratTable) -> Exposure:
        in_force = state.rules_in_force(table)

        def of(currency: str | None) -> tuple[int, int, int | None]:
            rules, totals = in_force.in_currency(currency), table.play.totals_in(currency)
            wins, net_loss = exposure.exposure(rules, totals), exposure.net_loss(rules, totals)
            return wins, net_loss, rules.max_exposure

        return Exposure(*of(None), {one: Exposure(*of(one)) for one in in_force.currencies})

    def proposals(self, rules: BaccaratRules) -> dict[str, int]:
        return {"max_exposure": min(exposure.proposed_cap(rules), MAX_AMOUNT)}

    def new_play(self) -> Play:
        return Play()

    def summary(self, table: BaccaratTable) -> Summary:
        return Summary(
            deal_id=table.play.deal_id,
            match_id=None,
            last_deal_id=table.play.last_deal_id,
            last_match_id=None,
            stake=state.rules_in_force(table).least_stake,
            free_seats=None,
        )

    def redact(self, event: Event, viewer: Actor, revealed: bool) -> Event:
        return views.redact(event, viewer)

    def referee(self) -> BaccaratReferee:
        return BaccaratReferee()


BACCARAT: Game[BaccaratRules, Play] = Baccarat()
