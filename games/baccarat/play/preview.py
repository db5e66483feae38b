"""What a dealer sees while entering cards, before anything is settled."""

from msgspec import Struct

from games.baccarat.cards.tableau import BaccaratHand, Side
from games.baccarat.commands import Preview
from games.baccarat.play.entry import hands_so_far
from games.baccarat.play.permits import permit_dealer
from games.baccarat.results import Result
from games.baccarat.state import BaccaratTable


class DealPreview(Struct, frozen=True):
    player: BaccaratHand
    banker: BaccaratHand
    draws_next: Side | None
    complete: bool
    result: Result | None


def preview(table: BaccaratTable, command: Preview) -> DealPreview:
    """Refuses what entering these cards would, except that they may be too few."""
    permit_dealer(table, Preview)
    shoe = table.play.shoe
    hands = hands_so_far(shoe.rules, command.parsed_cards(), shoe.copies)
    complete = hands.draws_next is None
    result = Result.of(hands, shoe.next_place) if complete else None
    return DealPreview(hands.player, hands.banker, hands.draws_next, complete, result)
