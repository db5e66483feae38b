"""Signs of laundering, looked for in a wallet whenever money is to leave it."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet, Sum

from casino.cases import casework, held_money
from casino.cases.models import Case, CaseKind, CaseQuerySet, CaseStatus
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.players.screening import Exit, Outflow
from casino.staff.models import StaffLog
from games.core.books import EntryKind, wallet
from games.core.money import format_money
from games.core.refusals import Refused
from ledger import sql
from ledger.models import Account, Entry

# Counted back from the latest deposit, so that leaving the money to lie hides nothing.
LOOK_BACK = timedelta(days=30)
JUST_UNDER_PERCENT = 80
MOST_LINKED = 100

_LARGE_SUM = "A large sum"
_IN = (EntryKind.DEPOSIT, EntryKind.TRANSFER_IN)
_OUT = (
    *(EntryKind.WITHDRAWAL, EntryKind.WITHDRAWAL_HELD),
    *(EntryKind.WITHDRAWAL_RELEASED, EntryKind.WITHDRAWAL_RETURNED),
)
_TRANSFERS = (EntryKind.TRANSFER_IN, EntryKind.TRANSFER_OUT)
_STAKES = (EntryKind.STAKE, EntryKind.REFUND)


class Facts(NamedTuple):
    """What no closed case has covered. `staked` and `withdrawn` count from the first deposit.

    `unreviewed` is the part of this withdrawal that is not money which such a case saw.
    `won_from_held` is what has reached this player, at Rummy, from those whom a case holds.
    """

    deposits: list[int]
    staked: int
    withdrawn: int
    unreviewed: int
    won_from_held: int = 0


class _Sighting(NamedTuple):
    signs: list[str]
    deposits: list[UUID]
    last_entry: int


def signs_in(facts: Facts, currency: str) -> Iterator[str]:
    def money(amount: int) -> str:
        return format_money(amount, currency)

    large = settings.CASINO_LARGE_SUM[currency]
    if (largest := max(facts.deposits, default=0)) >= large:
        yield f"{_LARGE_SUM}: a deposit of {money(largest)}."
    if facts.unreviewed >= large:
        yield f"{_LARGE_SUM}: a withdrawal of {money(facts.unreviewed)}."
    near = [one for one in facts.deposits if large * JUST_UNDER_PERCENT <= one * 100 < large * 100]
    if len(near) > 1:
        yield f"Split deposits: {len(near)} just under {money(large)}, {money(sum(near))} in all."
    passed_through = min(sum(facts.deposits), facts.withdrawn)
    if (
        passed_through >= settings.CASINO_LITTLE_PLAY[currency]
        and 2 * facts.staked < passed_through
    ):
        yield (
            f"Little play: {money(sum(facts.deposits))} in, {money(facts.staked)} staked "
            f"and {money(facts.withdrawn)} out."
        )
    if facts.won_from_held >= settings.CASINO_LITTLE_PLAY[currency]:
        yield f"Held money: {money(facts.won_from_held)} won from players whom a case holds."


def vet(outflow: Outflow) -> None:
    """Money that would leave at once does not, if it shows a sign. The attempt opens the case."""
    if _look(outflow):
        raise sql.StartAgain(partial(_note_attempt, outflow), held())


def notice(outflow: Outflow) -> None:
    """A request is taken whatever it shows, and waits for the case. A late payout has left."""
    if outflow.exit in (Exit.REQUEST, Exit.LATE):
        _note(outflow)


def held() -> Refused:
    """A cashier reads this, so it does not say what kind of case."""
    detail = "A manager must settle a case first. The player must not be told of it."
    return Refused("case_open", detail)


@transaction.atomic
def _note_attempt(outflow: Outflow) -> bool:
    """The payout is then tried once more, and meets the case."""
    lock_player(outflow.player)
    _note(outflow)
    return False


def _look(outflow: Outflow) -> _Sighting | None:
    player, currency, is_transfer = outflow.player, outflow.currency, outflow.exit is Exit.TRANSFER
    if not settings.CASINO_LAUNDERING_RULES:
        return None
    account = Account.objects.get(code=wallet(str(player.pk), currency).code)
    covered = _covered_through(_cases_of(player), currency)
    unposted = 0 if outflow.transaction else outflow.amount
    if not is_transfer:
        facts, deposits = _gather(account, outflow.amount, covered, unposted)
    elif _has_deposited(player):
        facts, deposits = _gather_for_transfer(account, covered, unposted)
    else:
        facts, deposits = Facts([], 0, 0, 0), []
    last_covered = account.entries.filter(number=covered).values_list("at", flat=True).first()
    facts = facts._replace(won_from_held=held_money.won_by(player, currency, after=last_covered))
    signs = list(signs_in(facts, currency))
    return _Sighting(signs, deposits, account.entry_count) if signs else None


def _note(outflow: Outflow) -> None:
    """The player is locked, so two withdrawals at once meet the same case."""
    if not (found := _look(outflow)):
        return
    player, currency, signs = outflow.player, outflow.currency, found.signs
    linked = [*found.deposits[-MOST_LINKED:], *filter(None, [outflow.transaction])]
    seen = {currency: found.last_entry}
    if case := _cases_of(player).open().first():
        case.seen_through |= seen
        # The other signs are running totals, which the new ones replace.
        sums = [one for one in case.signs.get(currency, ()) if one.startswith(_LARGE_SUM)]
        signs = list(dict.fromkeys([*sums, *signs]))
        casework.add_signs(case, under=currency, signs=signs, transactions=linked)
    else:
        kind = CaseKind.LAUNDERING
        casework.open_case(
            kind, player, signs={currency: signs}, transactions=linked, seen_through=seen
        )


def _cases_of(player: Player) -> CaseQuerySet:
    return Case.objects.filter(kind=CaseKind.LAUNDERING, player=player)


def _has_deposited(player: Player) -> bool:
    """Asked at the end of each visit, and of the staff log, which is far shorter than a wallet."""
    return StaffLog.objects.filter(subject_id=str(player.pk), action=EntryKind.DEPOSIT).exists()


def _covered_through(cases: CaseQuerySet, currency: str) -> int:
    closed = cases.filter(status=CaseStatus.CLOSED).values_list("seen_through", flat=True)
    return max((seen.get(currency, 0) for seen in closed), default=0)


def _gather(account: Account, amount: int, covered: int, unposted: int) -> tuple[Facts, list[UUID]]:
    """With the transactions of the deposits. `unposted` is leaving, and is in no entry yet."""
    fresh = account.entries.filter(number__gt=covered)
    unreviewed = amount
    if covered:
        reviewed = account.entries.get(number=covered).balance_after
        unreviewed = min(amount, _taken(fresh, _OUT) + unposted - reviewed)
    facts, deposits = _since_deposits(fresh, _IN, _OUT, unposted)
    # An older request that was given back meanwhile must not cancel this one out.
    return facts._replace(withdrawn=max(facts.withdrawn, amount), unreviewed=unreviewed), deposits


def _gather_for_transfer(account: Account, covered: int, unposted: int) -> tuple[Facts, list[UUID]]:
    """A site moves a whole balance in and out at each visit, so only deposits made here count."""
    fresh = account.entries.filter(number__gt=covered)
    return _since_deposits(fresh, (EntryKind.DEPOSIT,), (*_OUT, *_TRANSFERS), unposted)


def _since_deposits(
    fresh: QuerySet[Entry],
    inward: tuple[EntryKind, ...],
    outward: tuple[EntryKind, ...],
    unposted: int,
) -> tuple[Facts, list[UUID]]:
    latest = fresh.filter(kind__in=inward).order_by("-number").first()
    if latest is None:
        return Facts([], 0, 0, 0), []
    recent = fresh.filter(kind__in=inward, at__gt=latest.at - LOOK_BACK)
    deposits = list(recent.order_by("number").only("account", "number", "amount", "transaction"))
    since = fresh.filter(number__gt=deposits[0].number)
    staked, withdrawn = max(_taken(since, _STAKES), 0), max(_taken(since, outward) + unposted, 0)
    facts = Facts([one.amount for one in deposits], staked, withdrawn, unreviewed=0)
    return facts, [one.transaction_id for one in deposits]


def _taken(entries: QuerySet[Entry], kinds: tuple[EntryKind, ...]) -> int:
    return -entries.filter(kind__in=kinds).aggregate(net=Sum("amount", default=0))["net"]
