from casino.players.models import Player


def lock_player(player: Player) -> Player:
    """The player as they are now. Take this after any table's lock and before any account's."""
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)
