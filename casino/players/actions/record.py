"""Making a player's record, changing it, adding to it and erasing it."""

from datetime import date, datetime
from typing import Annotated, Any
from uuid import UUID

from django import forms
from msgspec import UNSET, Meta, Struct, UnsetType

from casino.adminkit.forms import StaffReason
from casino.adminkit.record_forms import Choices, look
from casino.players import operators
from casino.players.actions.protection import StatusChange
from casino.players.models import Player, Verification
from casino.players.operators import OperatorCode
from casino.players.privacy import erasure
from casino.players.records import details
from casino.players.records.notes import add_note
from casino.players.registration import change_details, register_player, register_test_account
from casino.staff.actions import Action, RetryKey
from games.core.books import FIRST_OPERATOR

NOTE_LENGTH = 2000

Username = Annotated[str, Meta(min_length=1, max_length=150)]
Password = Annotated[
    str,
    Meta(min_length=1, max_length=256),
    look(widget=forms.PasswordInput({"autocomplete": "new-password"})),
]
_ExternalId = Annotated[
    str,
    Meta(max_length=details.EXTERNAL_ID_LENGTH),
    look(help="The player's id on the operator's own site."),
]
_DisplayName = Annotated[
    str,
    Meta(max_length=details.DISPLAY_NAME_LENGTH),
    look(help="All that rivals see. Without one, they see a made-up name."),
]
_Email = Annotated[str, Meta(max_length=details.EMAIL_LENGTH)]
_Country = Annotated[str, Meta(max_length=2, examples=["IN"])]


class _OwnDetails(Struct, frozen=True, kw_only=True):
    display_name: _DisplayName | None = None
    email: _Email | None = None
    country: _Country | None = None
    date_of_birth: date | None = None


class NewPlayer(_OwnDetails, frozen=True):
    """Rivals see only the `display_name`. To register oneself takes a `date_of_birth`."""

    username: Username
    password: Password


class NewRecord(_OwnDetails, frozen=True):
    """With an `external_id`, the `username` and `password` may be left out.

    Leaving out the `date_of_birth` vouches for the player's age. Without an `operator`, the player
    is that of the caller's token, or else the first operator's.
    """

    username: Username | None = None
    password: Password | None = None
    external_id: _ExternalId | None = None
    verification: Verification = Verification.UNVERIFIED
    operator: OperatorCode | None = None


class _AtTheDesk(_OwnDetails, frozen=True):
    username: Annotated[Username, look(widget=forms.TextInput({"autocomplete": "off"}))]
    password: Annotated[
        Password, look(help="Let the player type it.", repeat=("again", "Password again"))
    ]
    date_of_birth: date
    external_id: _ExternalId | None = None
    operator: Annotated[OperatorCode, look(help="It is final.")] | None = None


class NewTestAccount(Struct, frozen=True):
    """For trying the site's real tables. Its money comes only by adjustment, and never leaves."""

    username: Annotated[Username, look(widget=forms.TextInput({"autocomplete": "off"}))]
    password: Password
    reason: StaffReason
    display_name: _DisplayName | None = None


class RecordChange(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is, and null removes any detail but a date of birth."""

    external_id: _ExternalId | UnsetType | None = UNSET
    display_name: _DisplayName | UnsetType | None = UNSET
    email: _Email | UnsetType | None = UNSET
    country: _Country | UnsetType | None = UNSET
    date_of_birth: date | UnsetType | None = UNSET
    verification: Annotated[Verification, look(label="Identity check")] | UnsetType = UNSET
    reason: StaffReason = ""


class NewNote(Struct, frozen=True):
    text: Annotated[
        str,
        Meta(min_length=1, max_length=NOTE_LENGTH),
        look(
            label="Note",
            widget=forms.Textarea,
            help="For staff only. It cannot be changed, and goes when the player is erased.",
        ),
    ]


class PlayerNote(Struct, frozen=True):
    id: UUID
    player: UUID
    author: UUID
    at: datetime
    text: str


def _countries(player: Player | None, user: Any) -> Choices:
    return [("", "Unknown"), *sorted(details.COUNTRIES.items(), key=lambda pair: pair[1])]


def _as_stored(player: Player, user: Any) -> dict[str, Any]:
    return {name: getattr(player, name, "") for name in RecordChange.__struct_fields__}


Action(
    on=Player,
    name="",
    title="Register a player",
    permission="players.add_player",
    run=register_player,
    takes=NewRecord,
    of_record=False,
    status=201,
    also_takes=(NewPlayer,),
    leads=True,
    submit="Register",
    form=_AtTheDesk,
    choices={"country": _countries, "operator": lambda _, user: operators.choices()},
    initial=lambda _, user: {"operator": FIRST_OPERATOR},
    done="{result} is registered.",
)
Action(
    on=Player,
    name="test-accounts",
    title="Register a test account",
    permission="players.add_test_account",
    run=register_test_account,
    takes=NewTestAccount,
    of_record=False,
    status=201,
    page="add-test-account",
    intro="It stays a test account for good. It gets money only by adjustment, can take none out, "
    "and plays Rummy only with other test accounts. The books show its play apart.",
    submit="Register",
    done="{result} is registered as a test account.",
)
Action(
    on=Player,
    name="profile",
    title="Change the details",
    permission="players.edit_player",
    run=change_details,
    takes=RecordChange,
    summary="Change a player's details, or the verdict of their identity check",
    page="details",
    submit="Save",
    choices={"country": _countries},
    initial=_as_stored,
    done="The details are saved.",
)
Action(
    on=Player,
    name="notes",
    title="Add a note",
    permission="players.add_note",
    run=add_note,
    takes=NewNote,
    answer=PlayerNote,
    status=201,
    page="note",
    submit="Add the note",
    done="The note is added.",
)
Action(
    on=Player,
    name="erase",
    title="Erase",
    permission="players.erase_player",
    run=erasure.erase,
    takes=StatusChange,
    description="Remove every detail of a closed account, for good. Asking again changes nothing.",
    key=RetryKey.IGNORED,  # since one may be made from the outside id
    open_when=lambda player, user: player.closed_at,
    dangerous=True,
    intro="Removes the names, contact, details, notes, reasons and references, and nobody can undo "
    "it. The ledger and the deals stay, under the id alone. A running exclusion still holds. "
    "Everybody's finished job files are deleted too.",
    submit="Erase for good",
    template="players/erase.html",
    context=lambda player: {"obstacles": erasure.obstacles(player)},
    done="The player is erased.",
)
