"""A second operator, with its own look, whose player's money comes by transfer."""

from casino.demo import floor, setup
from casino.operators import branding, records, transfers
from casino.operators.models import TransferDirection
from casino.players.models import Player
from casino.users.models import User

NAME = "Lotus Club"
COLOURS = {
    "background": "#140d1f",
    "panel": "#221733",
    "accent": "#ff9ecb",
    "baccarat_cloth": "#6b2454",
    "rummy_cloth": "#4b2a7b",
}


def add() -> None:
    manager = User.objects.get(username="manager")
    operator = records.add(code=setup.PARTNER, name=NAME, by=manager)
    branding.change(operator=operator, name=NAME, colours=COLOURS, by=manager)


def funded_player(by: User) -> Player:
    player = Player.objects.get(user__username=setup.PARTNERS_PLAYER)
    for currency, amount in floor.FUNDS.items():
        transfers.transfer(
            player=player,
            reference=f"lotus-{currency}",
            direction=TransferDirection.IN,
            currency=currency,
            amount=amount,
            by=by,
        )
    return player
