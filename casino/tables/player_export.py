"""What the tables hold about a player."""

from collections.abc import Iterator

from casino.players.holdings import Holding
from casino.players.models import Player
from casino.runtime.chunks import chunked
from casino.tables.actors import actor_for
from casino.tables.api import answers, records
from games.core.records import WagerStatus
from games.core.refusals import Refused

_DEALS_AT_ONCE = 200


def _wagers(player: Player) -> Iterator[answers.Wager]:
    return map(answers.wager, player.wagers.order_by("id").iterator())


def _deals(player: Player) -> Iterator[answers.Deal]:
    """As the player sees them, and with no rival's name."""
    played = records.deals().filter(records.played_by(player.pk))
    ids = list(played.order_by("id").values_list("id", flat=True))
    for some in chunked(ids, _DEALS_AT_ONCE):
        page = records.deals().filter(id__in=some)
        yield from answers.deals(list(page.order_by("id")), actor_for(player.user))


def _in_play(player: Player) -> Refused | None:
    if player.wagers.filter(status=WagerStatus.OPEN).exists():
        return Refused("money_left", "The player has a wager that is not settled.")
    return None


PLAY = (Holding("wagers", _wagers, obstacle=_in_play), Holding("deals", _deals))
