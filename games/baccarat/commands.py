"""What players, dealers and managers can ask of a Baccarat table."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from games.baccarat.events import DealCorrected, DealSettled
from games.baccarat.play.limits import MAX_WAGERS_PER_DEAL, MAX_WAGERS_PER_SLIP
from games.baccarat.rules import Spot
from games.core.actors import Power
from games.core.cards import DECK, JOKER, Card, parse_card
from games.core.commands import ANY_STATUS, RUNNING, Command
from games.core.fields import Amount, CardText, Identifier, Reason, check_amount
from games.core.game import History
from games.core.money import parse_play_currency
from games.core.refusals import Malformed
from games.core.table import Status

# Roomy, so that a seventh card is refused by the drawing rules, which can say why.
CardTexts = Annotated[
    tuple[CardText, ...],
    Meta(max_length=len(DECK), description="In the order that they left the shoe."),
]


class Stake(Struct, frozen=True):
    spot: Spot
    amount: Amount

    def __post_init__(self) -> None:
        check_amount(self.amount)


class PlaceWagers(Command, frozen=True):
    """Place a slip of wagers while betting is open. It is accepted whole or not at all.

    Its `currency` is the table's own, unless it names one of the table's `currencies`.
    """

    action = "wagers"
    enters_play = True
    shares_commit = True

    deal_id: Identifier
    wagers: Annotated[tuple[Stake, ...], Meta(min_length=1, max_length=MAX_WAGERS_PER_SLIP)]
    currency: Annotated[str, Meta(max_length=8, examples=["USD"])] | None = None

    def __post_init__(self) -> None:
        if self.currency is not None:
            force_setattr(self, "currency", parse_play_currency(self.currency))


class CancelWager(Command, frozen=True):
    """Take a wager back before betting closes.

    If your other wagers on that spot would fall below the minimum, they come back too.
    """

    action = "cancel-wager"
    shares_commit = True
    statuses = RUNNING | {Status.PAUSED}

    wager_id: Identifier


class CancelWagers(Command, frozen=True):
    """Take back those wagers, or all of yours in the deal, in one step.

    If your other wagers on one of their spots would fall below the minimum, they come back too.
    """

    action = "cancel-wagers"
    shares_commit = True
    statuses = CancelWager.statuses

    deal_id: Identifier
    wager_ids: (
        Annotated[tuple[Identifier, ...], Meta(min_length=1, max_length=MAX_WAGERS_PER_DEAL)] | None
    ) = None


class OpenBetting(Command, frozen=True):
    """Begin a deal from the physical shoe."""

    action = "open-betting"
    power = Power.DEAL
    statuses = frozenset({Status.OPEN})


class CloseBetting(Command, frozen=True):
    """Close betting before its time is up."""

    action = "close-betting"
    power = Power.DEAL


class NewShoe(Command, frozen=True):
    """Between deals, start a new shoe under the table's latest settings."""

    action = "new-shoe"
    power = Power.DEAL
    statuses = frozenset({Status.OPEN})


class WithCards(Command, frozen=True):
    cards: CardTexts

    def __post_init__(self) -> None:
        # What could never be a card is malformed, whatever the table is doing.
        self.parsed_cards()

    def parsed_cards(self) -> tuple[Card, ...]:
        cards = tuple(parse_card(text, f"cards.{index}") for index, text in enumerate(self.cards))
        if JOKER in cards:
            attr = f"cards.{cards.index(JOKER)}"
            raise Malformed("joker_not_allowed", "A Baccarat shoe holds no jokers.", attr)
        return cards


class EnterCards(WithCards, frozen=True):
    """Enter the deal's four to six cards, which settles it."""

    action = "cards"
    power = Power.DEAL

    deal_id: Identifier


class Preview(WithCards, frozen=True):
    """See the totals of the cards so far, and who draws next. Changes nothing."""

    action = "preview"
    power = Power.DEAL


class CorrectDeal(WithCards, frozen=True):
    """Settle a dealer-entered deal again. Given by whoever approves `requested_by`'s request."""

    action = "correct-deal"
    power = Power.MANAGE
    statuses = ANY_STATUS
    routed = False

    deal_id: Identifier
    reason: Reason
    requested_by: Annotated[str, Meta(min_length=1, max_length=150)]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.reason.strip():
            raise Malformed("required", "A correction needs a reason.", "reason")

    def amendment(self, history: History) -> tuple[dict[str, str], dict[str, str]]:
        """The values before and after, for the staff log."""
        match history.deal_events(self.deal_id, (DealSettled, DealCorrected)):
            case [*_, DealSettled() | DealCorrected() as standing]:
                before = {"cards": " ".join(standing.result.cards)}
                return before, {"cards": " ".join(self.parsed_cards()), "deal": self.deal_id}
        raise ValueError("Only a settled deal can be corrected.")


COMMANDS: tuple[type[Command], ...] = (
    PlaceWagers,
    CancelWager,
    CancelWagers,
    OpenBetting,
    CloseBetting,
    NewShoe,
    EnterCards,
    Preview,
    CorrectDeal,
)
