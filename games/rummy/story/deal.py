"""A Rummy deal move by move, with the cards as they stood after each."""

from collections.abc import Iterable

from games.core.cards import JOKER, RANKS, SUITS, Card
from games.core.story import Group, Happening, Row, Source, Step, Story, counted, rank_name, spoken
from games.rummy import events
from games.rummy.commands import DrawSource
from games.rummy.hands.groups import labels
from games.rummy.results import DealEnding
from games.rummy.rules import HAND_SIZE, MAX_POINTS, MISSED_TURNS_TO_DROP
from games.rummy.story.score import arranged, reckonings

_ENDINGS = {
    DealEnding.DECLARED: "with a valid declaration",
    DealEnding.LAST_PLAYER: "as the last player left in it",
    DealEnding.MAX_TURNS: "with the fewest points when the turns ran out",
}


def tell_deal(source: Source, dealt: events.HandsDealt) -> Story:
    table = _Table(source, dealt)
    steps = [table.step(happening) for happening in source.happenings]
    ended = isinstance(source.happenings[-1].event, events.DealScored | events.DealAbandoned)
    outcome = steps[-1].text if ended else "In play. Hands are hidden until the deal ends."
    return Story(outcome, steps, reckonings(source, dealt.wild_rank), wild_rank=dealt.wild_rank)


def deal_outcome(source: Source, scored: events.DealScored) -> str:
    deal = "tiebreaker" if scored.tiebreaker else "deal"
    return f"{source.names[scored.winner]} wins the {deal} {_ENDINGS[scored.ending]}."


class _Table:
    """Follows the cards. The game's own fold cannot, since it needs every one of them face up."""

    def __init__(self, source: Source, dealt: events.HandsDealt) -> None:
        self.source, self.dealt = source, dealt
        self.face_up = len(dealt.hands) == len(dealt.players)
        self.hands: dict[str, list[Card | None]] = {
            player: list(dealt.hands[seat].cards) if self.face_up else [None] * HAND_SIZE
            for seat, player in enumerate(dealt.players)
        }
        self.open_deck = [dealt.open_card]
        self.closed_count = dealt.closed_count

    def step(self, happening: Happening) -> Step:
        match event := happening.event:
            case events.HandsDealt():
                return Step(happening, *self.deal(event))
            case events.CardDrawn():
                return Step(happening, *self.draw(event))
            case events.CardDiscarded():
                self.discard(event.player, event.card)
                text = f"{self.name(event.player)} discards {spoken(event.card)}."
                return Step(happening, text, (self.decks(), self.hand(event.player)))
            case events.HandDeclared():
                return Step(happening, *self.declare(event))
            case events.TurnMissed():
                return Step(happening, *self.miss(event), for_absent=True)
            case events.PlayerDropped():
                return Step(happening, *self.drop(event), for_absent=event.automatic)
            case events.DeckReshuffled():
                self.open_deck, self.closed_count = self.open_deck[-1:], len(event.cards)
                text = "The closed deck is empty, so the open deck under its top card is shuffled."
                return Step(happening, text, (self.decks(),))
            case events.DealScored():
                return Step(happening, deal_outcome(self.source, event), self.shown(event))
            case events.DealAbandoned():
                return Step(happening, "The match is voided, and this deal is not scored.")
        raise ValueError(f"{event.type_name()} is no part of a deal.")

    def deal(self, event: events.HandsDealt) -> tuple[str, tuple[Row, ...]]:
        text = (
            f"Each player gets {HAND_SIZE} cards. The cut card is {spoken(event.cut_card)}, so "
            f"every {rank_name(event.wild_rank)} is a joker. "
            f"{self.name(event.toss_winner)} wins the toss."
        )
        return text, (self.decks(), *map(self.hand, event.players))

    def draw(self, event: events.CardDrawn) -> tuple[str, tuple[Row, ...]]:
        if event.source is DrawSource.OPEN:
            self.open_deck.pop()
        else:
            self.closed_count -= 1
        kept = self.hand(event.player)
        row = Row(kept.key, kept.title, (*kept.groups, Group((event.card,), "Drawn")))
        self.hands[event.player].append(event.card if self.face_up else None)
        card = spoken(event.card) if event.card else "a card"
        text = f"{self.name(event.player)} draws {card} from the {event.source} deck."
        return text, (self.decks(), row)

    def declare(self, event: events.HandDeclared) -> tuple[str, tuple[Row, ...]]:
        name = self.name(event.player)
        finish = f", finishing with {spoken(event.card)}" if event.card else ""
        if event.valid:
            self.part_with(event.player, event.card)
            text, note = f"{name} declares{finish}. The hand is valid.", "Declared"
        else:
            self.discard(event.player, event.card or "")
            text = f"{name} declares wrongly{finish}, and is out. {event.reason or ''}".strip()
            note = f"Out: wrong declaration, {MAX_POINTS} points"
        if event.groups is None:
            return text, (self.decks(), self.hand(event.player, note))
        found = labels(event.groups, self.dealt.wild_rank)
        groups = arranged(event.groups, found, event.ungrouped or ())
        arranger = "the server, as none were sent" if event.arranged_by_server else name
        text += f" The groups were arranged by {arranger}."
        return text, (self.decks(), Row(event.player, name, groups, note))

    def miss(self, event: events.TurnMissed) -> tuple[str, tuple[Row, ...]]:
        text = f"{self.name(event.player)} runs out of time. The system ends the turn"
        if event.discarded:
            self.discard(event.player, event.discarded)
            text += f" and discards the card just drawn, {spoken(event.discarded)}"
        missed = f"{counted(event.in_a_row, 'missed turn')} in a row"
        decks = (self.decks(),) if event.discarded else ()
        return f"{text}: {missed}.", (*decks, self.hand(event.player, missed))

    def drop(self, event: events.PlayerDropped) -> tuple[str, tuple[Row, ...]]:
        name, points = self.name(event.player), counted(event.points, "point")
        text = f"{name} drops, for {points}."
        if event.automatic:
            text = (
                f"After {MISSED_TURNS_TO_DROP} missed turns the system drops {name}, for {points}."
            )
        return text, (self.hand(event.player, f"Out: dropped, {points}"),)

    def shown(self, event: events.DealScored) -> tuple[Row, ...]:
        points = {score.player: counted(score.points, "point") for score in event.scores}
        points[event.winner] = "Winner"
        return tuple(
            Row(
                h.player,
                self.name(h.player),
                arranged(h.groups, h.labels, h.ungrouped),
                points[h.player],
            )
            for h in event.hands
        )

    def discard(self, player: str, card: Card) -> None:
        self.part_with(player, card)
        self.open_deck.append(card)

    def part_with(self, player: str, card: Card | None) -> None:
        self.hands[player].remove(card if self.face_up else None)

    def name(self, player: str) -> str:
        return self.source.names[player]

    def hand(self, player: str, note: str = "") -> Row:
        return Row(player, self.name(player), (Group(_by_suit(self.hands[player])),), note)

    def decks(self) -> Row:
        groups = (
            Group((self.dealt.cut_card,), "Cut card"),
            Group(
                tuple(self.open_deck[-1:]), "Open deck" if self.open_deck else "Open deck: empty"
            ),
            Group((None,) if self.closed_count else (), f"Closed deck: {self.closed_count}"),
        )
        return Row("decks", "Table", groups)


def _by_suit(cards: Iterable[Card | None]) -> tuple[Card | None, ...]:
    def place(card: Card | None) -> tuple[int, int]:
        if card is None or card == JOKER:
            return len(SUITS), 0
        return SUITS.index(card[1]), RANKS.index(card[0])

    return tuple(sorted(cards, key=place))
