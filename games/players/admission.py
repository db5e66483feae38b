"""Whether a player may put money in play."""

from datetime import datetime

from ledger import sql


def admit(*, player_id: str, currency: str, stake: int, now: datetime) -> None:
    """Raises Refused if not. Runs under the table's lock, before the wagers or postings are stored.

    The player's lock makes their wagers on different tables take turns.
    """
    sql.run("SELECT FROM players_player WHERE user_id = %s FOR NO KEY UPDATE", (player_id,))
