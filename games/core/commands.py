"""The base of all commands, and those that any table takes."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from games.core.actors import Power
from games.core.fields import ClientSeed, Identifier, OperatorCodes, Reason, TableName
from games.core.table import Status

RUNNING = frozenset({Status.OPEN, Status.CLOSING})
ANY_STATUS = frozenset(Status)

PublicReason = Annotated[Reason, Meta(description="Goes into the table's log, which players read.")]
StaffNote = Annotated[Reason, Meta(description="Goes into the staff log, and nowhere else.")]


class Command(Struct, frozen=True):
    """A request to change a table. Its fields are the body of the route named by `action`."""

    action: ClassVar[str]
    power: ClassVar[Power] = Power.PLAY
    statuses: ClassVar[frozenset[Status]] = RUNNING
    # A wager or a join: it needs an idempotency key, and limits and exclusions apply to it.
    enters_play: ClassVar[bool] = False
    # It reads only its player's wagers, and moves money only between their wallet and the stakes.
    # So it can be decided, or refused, in one transaction with other players' commands.
    shares_commit: ClassVar[bool] = False
    # As a rule it moves no money. So it can share a commit with such commands at other tables.
    moves_only_cards: ClassVar[bool] = False
    # False for a command that only the back office itself may give.
    routed: ClassVar[bool] = True


class _Noted(Command, frozen=True, kw_only=True):
    note: StaffNote = ""


class Management(_Noted, frozen=True):
    power = Power.MANAGE
    statuses = ANY_STATUS

    reason: PublicReason = ""


class Open(Management, frozen=True):
    """Open the table for play."""

    action = "open"
    statuses = frozenset({Status.CLOSED, Status.CLOSING})


class Pause(Management, frozen=True):
    """Freeze the clock, and refuse moves and new wagers."""

    action = "pause"
    statuses = RUNNING


class Resume(Management, frozen=True):
    """Go on, with the time that was left."""

    action = "resume"
    statuses = frozenset({Status.PAUSED})


class Close(Management, frozen=True):
    """Refund waiting seats, let the running deal or match finish, then close.

    `running` says what becomes of that deal or match: `play_on`, or `void`, which takes a reason
    and a `target` as a void does. A paused match needs it: playing on starts the clock again, and
    players who have left meanwhile lose.
    """

    action = "close"
    statuses = frozenset({Status.OPEN, Status.PAUSED})

    running: Literal["play_on", "void"] | None = None
    target: Identifier | None = None


class Void(Management, frozen=True):
    """Call off the running deal or match and return every stake. Needs a reason.

    `target`, the id of that deal or match, makes sure that a later one is not voided instead.
    """

    action = "void"

    target: Identifier | None = None


class ChangeRules(Management, frozen=True):
    """Change settings, from the next shoe or match on."""

    action = "rules"

    changes: dict[str, Any] = {}


class Rename(Management, frozen=True, kw_only=True):
    """Give the table another name, at once."""

    action = "rename"

    name: TableName


class Reserve(Management, frozen=True, kw_only=True):
    """Keep the table to the players of these operators, or with none open it to all.

    Wagers and seats that are already taken stand.
    """

    action = "operators"

    operators: OperatorCodes


class Recommit(Management, frozen=True):
    """Replace the committed shuffles, whose secrets are seen or lost. Their seeds lapse."""

    action = "recommit"
    routed = False
    statuses = ANY_STATUS


class PublishSecret(Command, frozen=True):
    """Publish the secret of a shoe that ended while the site was unconfirmed after a restore."""

    action = "publish"
    power = Power.SYSTEM
    routed = False
    statuses = frozenset({Status.CLOSED})

    commitment: str


class AddSeed(Command, frozen=True):
    """Add your own randomness to the next committed shuffle, replacing your earlier seed."""

    action = "seed"
    shares_commit = True
    statuses = ANY_STATUS

    client_seed: ClientSeed


class Expire(Command, frozen=True):
    """The deadline has passed. `interrupted` says that an outage overlapped the countdown."""

    action = "expire"
    power = Power.SYSTEM
    routed = False

    interrupted: bool = False


TABLE_COMMANDS: tuple[type[Command], ...] = (
    Open,
    Pause,
    Resume,
    Close,
    Void,
    ChangeRules,
    Rename,
    Reserve,
    Recommit,
    PublishSecret,
    AddSeed,
    Expire,
)
