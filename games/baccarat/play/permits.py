"""When each command may be given. Both deciding and `legal_actions` ask here."""

from games.baccarat import commands
from games.baccarat.cards.tableau import MOST_CARDS_IN_A_DEAL
from games.baccarat.state import BaccaratPhase, BaccaratTable, Play, rules_in_force
from games.core.actors import Actor, Power
from games.core.commands import Command
from games.core.game import History
from games.core.refusals import Refused


def permit(table: BaccaratTable, action: type[Command], actor: Actor, history: History) -> None:
    if action.power is Power.DEAL:
        permit_dealer(table, action)
    elif action is commands.PlaceWagers:
        _need_betting(table.play)
    elif action in (commands.CancelWager, commands.CancelWagers):
        _need_betting(table.play)
        if not history.wagers_of(actor.player):
            raise Refused("unknown_wager", "You have no wager in this deal.", "wager_id")


def permit_dealer(table: BaccaratTable, action: type[Command]) -> None:
    play = table.play
    if rules_in_force(table).automatic:
        raise Refused("automatic_table", "This table deals by itself, with no dealer.")
    if play.shoe_in_use is None:
        raise Refused("no_shoe", "The next shoe has not started yet.")
    match action:
        case commands.OpenBetting:
            _need_no_deal(play)
            _need_cards_for_a_deal(play)
        case commands.NewShoe:
            _need_no_deal(play)
        case commands.CloseBetting:
            _need_betting(play)
        case commands.EnterCards | commands.Preview:
            _need_betting_closed(play)


def _need_betting(play: Play) -> None:
    if play.phase is not BaccaratPhase.BETTING:
        raise Refused("betting_closed", "Betting is closed until the next deal.")


def _need_betting_closed(play: Play) -> None:
    if play.phase is BaccaratPhase.BETTING:
        raise Refused("betting_open", "Betting is still open. Close it before entering cards.")
    if play.phase is not BaccaratPhase.DEALING:
        raise Refused("no_deal", "No deal is waiting for cards. Open betting to begin one.")


def _need_no_deal(play: Play) -> None:
    if play.deal_id:
        raise Refused("deal_running", "A deal is running. It must be settled or voided first.")


def _need_cards_for_a_deal(play: Play) -> None:
    if play.shoe.cards_left < MOST_CARDS_IN_A_DEAL:
        raise Refused(
            "shoe_exhausted",
            f"A deal can take {MOST_CARDS_IN_A_DEAL} cards and the shoe has "
            f"{play.shoe.cards_left} left. Start a new shoe.",
        )
