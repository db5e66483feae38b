"""What a reader may ask of a report. Each report takes some of these."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal
from uuid import UUID

from django.db.models import Q
from msgspec import Meta, Struct
from msgspec.structs import replace

from casino import days
from casino.books import names
from casino.books.reports.figures import FIGURES, SIDES
from casino.players.finding import player_named
from casino.players.operators import OperatorCode, operator_coded
from casino.staff import log_filters
from casino.tables.registry import game_named
from games.core.parsing import parse
from games.core.refusals import Malformed, quoted
from ledger.models import Account, Entry

if TYPE_CHECKING:
    FigureName = str
else:
    FigureName = Literal[*FIGURES, *SIDES]

FirstDay = Annotated[date, Meta(description="The first gaming day.")]
LastDay = Annotated[date, Meta(description="The last gaming day, included.")]
Until = Annotated[
    datetime,
    Meta(description="Only entries before this time; without an offset, in the gaming day's zone."),
]
PlayerName = Annotated[str, Meta(description="A player's id or username.")]
AccountName = Annotated[str, Meta(description="An account's id or code.")]
MinDeals = Annotated[int, Meta(ge=1, le=10**6, description="The fewest deals played together.")]
InLobby = Annotated[Literal["yes"], Meta(description="Only the tables of the Rummy lobby's tiers.")]
Per = Annotated[
    Literal["day", "month"], Meta(description="What one journal covers. A day, if not given.")
]
IdleDays = Annotated[
    int, Meta(ge=0, le=10**5, description="Only wallets that were idle this long.")
]
Whose = Annotated[
    Literal["real", "test"],
    Meta(description="Only real money, or only test accounts'. Neither is play money or chips."),
]
Only = Annotated[
    Literal["lost", "won", "wrong_declarations", "walk_aways"],
    Meta(description="Only the deals that this column of chip-dumping counts."),
]


class Filters(Struct, frozen=True, omit_defaults=True):
    """After `read`, people and the account are ids."""

    first_day: FirstDay | None = None
    last_day: LastDay | None = None
    until: Until | None = None
    currency: str | None = None
    game: str | None = None
    table: UUID | None = None
    pay_table: str | None = None
    player: PlayerName | None = None
    rival: PlayerName | None = None
    account: AccountName | None = None
    deal: UUID | None = None
    match: UUID | None = None
    event: UUID | None = None
    transaction: UUID | None = None
    figure: FigureName | None = None
    min_deals: MinDeals | None = None
    tier: UUID | None = None
    in_lobby: InLobby | None = None
    only: Only | None = None
    entry_kind: names.AnyEntryKind | None = None
    account_kind: names.AnyAccountKind | None = None
    per: Per | None = None
    min_idle_days: IdleDays | None = None
    action: log_filters.ActionName | None = None
    actor: log_filters.ActorName | None = None
    money: Whose | None = None
    operator: OperatorCode | None = None

    @property
    def start(self) -> datetime | None:
        return days.start_of(self.first_day) if self.first_day else None

    @property
    def end(self) -> datetime | None:
        ends = (self.until, days.end_of(self.last_day) if self.last_day else None)
        return min(filter(None, ends), default=None)


def read(given: Mapping[str, str]) -> Filters:
    """Raises Malformed, naming the filter at fault."""
    for name, text in given.items():
        if "\0" in text:
            raise Malformed("invalid", f"{name} cannot hold the NUL character.", name)
    texts = dict(given)
    if re.fullmatch("[0-9-]{10}T[0-9]{2}:[0-9]{2}", texts.get("until", "")):
        texts["until"] += ":00"  # a browser leaves out the seconds when they are zero
    asked = parse(texts, Filters, from_text=True)
    days.check_period(asked.first_day, asked.last_day, asked.until)
    resolved: dict[str, Any] = {
        "until": asked.until and _in_utc(asked.until),
        "currency": asked.currency and names.currency_named(asked.currency),
        "entry_kind": names.kind_of(Entry, asked.entry_kind, "entry_kind"),
        "account_kind": names.kind_of(Account, asked.account_kind, "account_kind"),
        "game": asked.game and game_named(asked.game).name,
        "player": asked.player and str(player_named(asked.player, "player").pk),
        "rival": asked.rival and str(player_named(asked.rival, "rival").pk),
        "action": asked.action and log_filters.action_named(asked.action),
        "actor": asked.actor and str(log_filters.actor_named(asked.actor)),
        "operator": asked.operator and operator_coded(asked.operator).code,
        "account": asked.account and _account_id(asked.account),
    }
    return replace(asked, **resolved)


def _in_utc(moment: datetime) -> datetime:
    return moment.replace(tzinfo=moment.tzinfo or days.zone()).astimezone(UTC)


def _account_id(text: str) -> str:
    named = Q(id=text) if text.isdecimal() and len(text) < 19 else Q(code=text)
    found = Account.objects.filter(named).first()
    if found is None:
        raise Malformed("unknown_account", f"There is no account {quoted(text)}.", "account")
    return str(found.pk)
