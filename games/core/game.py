"""The protocol through which tables know a game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from msgspec import Struct

from games.core.actors import Actor
from games.core.books import Books
from games.core.commands import Command
from games.core.events import Event
from games.core.records import Record, WagerOpened
from games.core.table import Countdown, PlayT, RulesT, TableState
from ledger.postings import Posting

CardsT = TypeVar("CardsT")


class Vault(Protocol):
    """The source of everything random."""

    def new_id(self) -> str: ...

    def commit(self) -> str:
        """Makes a secret, keeps it, and returns its commitment."""

    def secret(self, commitment: str) -> str:
        """Raises if the secret cannot be read."""

    def secret_if_readable(self, commitment: str) -> str | None: ...


class History(Protocol):
    """What is too big for a snapshot, as it stood before the command."""

    def wagers_of(self, player: str) -> Sequence[WagerOpened]:
        """One player's open wagers at this table, oldest first."""

    def all_wagers(self) -> Sequence[WagerOpened]:
        """Every open wager at this table, oldest first. Not for each wager of a crowd."""

    def deal_events(self, deal_id: str, types: Iterable[type[Event]]) -> Sequence[Event]:
        """The events of those types in one of this table's deals, oldest first."""

    def balances(self, players: Iterable[str], currency: str | None = None) -> Mapping[str, int]:
        """Wallet balances, which stay as they are until the command ends."""


@dataclass(frozen=True)
class Context:
    actor: Actor
    vault: Vault
    history: History


class Summary(Struct, frozen=True):
    """What lobbies and staff need to know of any game. The first two ids are of what runs now."""

    deal_id: str | None
    match_id: str | None
    last_deal_id: str | None
    last_match_id: str | None
    stake: int  # the least that it costs to play
    free_seats: int | None  # None where any number can play
    turn: str | None = None  # the player whom a match is waiting for

    @property
    def running(self) -> str | None:
        """The match or deal that closing waits for, and that a void calls off."""
        return self.match_id or self.deal_id


class Exposure(Struct, frozen=True):
    """What a game's optional `exposure` says of the running deal, where the house takes a side.

    `wins` is the most that any result pays in wins, which `cap` limits. `net_loss` is the most
    that the house can be down as the wagers stand, after losing stakes and commission. These are
    in the table's own currency, and `currencies` has the same for each other that it takes.
    """

    wins: int
    net_loss: int
    cap: int | None
    currencies: dict[str, "Exposure"] = {}


class Unprovable(str):
    """A referee's sentence for deals whose secret was lost: no rule is known to be broken."""


class Referee(Protocol[RulesT, PlayT]):
    """Judges one table's log again from its cards and its published secrets, in bounded memory."""

    def review(self, before: TableState[RulesT, PlayT], event: Event) -> Iterable[str]:
        """A sentence for each fault that this event shows. Gets every event, in order."""


class HiddenCards(Protocol[PlayT, CardsT]):
    """A game's `hidden_cards`, if its state holds any. They are stored encrypted."""

    cards_type: type[CardsT]

    def cards(self, play: PlayT) -> CardsT | None:
        """None while no card is hidden."""

    def with_cards(self, play: PlayT, cards: CardsT | None) -> PlayT:
        """With None, the play as a stranger may see it."""


class Game(Protocol[RulesT, PlayT]):
    name: str
    title: str
    rules_type: type[RulesT]
    play_type: type[PlayT]
    # The shapes of `view`, of a DealEnded's two parts and of a match's summary, for the schema.
    view_type: type[Struct]
    deal_result_type: type[Struct]
    deal_cards_type: type[Struct]
    match_summary_type: type[Struct] | None
    events: tuple[type[Event], ...]
    commands: tuple[type[Command], ...]
    shuffles_ahead: int  # how many secrets one shoe or match can need

    def __hash__(self) -> int: ...

    def check_rules(self, rules: RulesT) -> None:
        """Raises Malformed for settings that are each in range but do not fit together."""

    def house_edge(self, rules: RulesT) -> Mapping[str, float]:
        """Per spot, as a fraction of the stake. Empty if the house takes no side."""

    def new_play(self) -> PlayT: ...

    def permit(
        self,
        table: TableState[RulesT, PlayT],
        action: type[Command],
        actor: Actor,
        history: History,
    ) -> None:
        """Raises Refused unless the actor may use this command now, whatever its arguments."""

    def decide(
        self, table: TableState[RulesT, PlayT], command: Command, context: Context
    ) -> Iterator[Event]:
        """The events of a permitted command: one of the game's own, Expire or Void."""

    def proceed(self, table: TableState[RulesT, PlayT], context: Context) -> Iterator[Event]:
        """The next step that needs nobody's command. Asked until there is none, unless paused."""

    def evolve(self, play: PlayT, event: Event) -> PlayT:
        """Folds in one of the game's own events."""

    def countdown(self, play: PlayT) -> Countdown | None: ...

    def summary(self, table: TableState[RulesT, PlayT]) -> Summary: ...

    def postings(self, event: Event, books: Books) -> Iterable[Posting]:
        """The money that an event moves. Postings without legs are dropped."""

    def records(self, event: Event, after: TableState[RulesT, PlayT]) -> Iterable[Record]: ...

    def view(self, table: TableState[RulesT, PlayT], viewer: Actor, history: History) -> Struct:
        """All that this viewer's client needs to draw the table, and nothing hidden from them."""

    def redact(self, event: Event, viewer: Actor, revealed: bool) -> Event:
        """The event as the viewer may see it. `revealed`: they may see all of its deal's cards."""

    def referee(self) -> Referee[RulesT, PlayT]: ...
