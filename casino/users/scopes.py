"""What an integration token may be used for. A scope only narrows what its issuer may do."""

from collections.abc import Iterable
from dataclasses import dataclass

from casino.users.models import User
from casino.users.roles import SEE_LEDGER, SEE_PLAY


@dataclass(frozen=True)
class Scope:
    label: str
    permissions: tuple[str, ...]


# None of these approves a request or touches access: that takes a person.
SCOPES = {
    "watch": Scope("Watch tables as a spectator", ()),
    "read_play": Scope("Read deals, matches and wagers", (*SEE_PLAY,)),
    "read_players": Scope("Look up players", ("players.view_player",)),
    "run_tables": Scope("Create, open, pause, close and void tables", ("tables.manage_table",)),
    "deal": Scope("Open and close betting, and enter cards", ("tables.deal_cards",)),
    "cash_desk": Scope(
        "Register players, take deposits and pay withdrawals",
        ("players.view_player", "players.add_player", "players.move_cash"),
    ),
    "audit": Scope(
        "Read the ledger and the event logs",
        (*SEE_PLAY, *SEE_LEDGER, "tables.view_event", "tables.audit_log"),
    ),
}


def permissions_in(scopes: Iterable[str]) -> frozenset[str]:
    """A scope that no longer exists allows nothing."""
    return frozenset(name for key in scopes if key in SCOPES for name in SCOPES[key].permissions)


def within_reach_of(user: User) -> dict[str, Scope]:
    return {key: scope for key, scope in SCOPES.items() if user.has_perms(scope.permissions)}
