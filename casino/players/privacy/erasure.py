"""Removing who a player was. Their id stays, with all that history says of it."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction

from casino.api import kept_answers
from casino.days import TO_THE_MINUTE, local_time
from casino.jobs.models import Job
from casino.players import mentioning
from casino.players.cash.wallets import money_accounts
from casino.players.holdings import HOLDINGS
from casino.players.locks import lock_player
from casino.players.models import Player, Verification
from casino.players.protection import fingerprints
from casino.players.protection.exclusions import exclusion_of
from casino.players.registration import made_up_username
from casino.staff import approvals, log
from games.core.books import AccountKind
from games.core.money import format_money
from games.core.refusals import Refused
from ledger import clock, private_texts


def obstacles(player: Player) -> list[Refused]:
    """All that stands in the way of erasing the player."""
    own = (_retention, _money, _request, _job)
    checks = (*own, *(holding.obstacle for holding in HOLDINGS.values()))
    return [obstacle for check in checks if (obstacle := check(player))]


@transaction.atomic
def erase(*, player: Player, reason: str, by: Any) -> bool:
    """Returns False if the player was erased already."""
    reason, player = log.required_reason(reason), lock_player(player)
    if player.erased_at:
        return False
    for obstacle in obstacles(player):
        raise obstacle
    reason = mentioning.cut_out(reason, player)  # the one text that outlives the erasure
    mentions = mentioning.under_others(player)
    if exclusion_of(player, clock.now()):
        fingerprints.keep(player)
    else:
        player.fingerprints.all().delete()
    # The slow step comes before those that lock rows which others need.
    known_as = [str(player), player.external_id, player.email]
    kept_answers.forget_about(player.pk, known_as, [one.text for one in mentions])
    for holding in HOLDINGS.values():
        holding.erase(player)
    private_texts.forget(player.pk)
    texts = private_texts.forget_these({token for one in mentions for token in one.tokens})
    # Any report's file may name them, and a workbook cannot be searched.
    Job.objects.exclude(finished_at=None).delete()
    _blank(player)
    log.of_player(player.pk, "player_erased", by, reason=reason, after=texts and {"texts": texts})
    return True


def _blank(player: Player) -> None:
    player.external_id = player.display_name = player.email = player.country = ""
    player.date_of_birth, player.verification = None, Verification.UNVERIFIED
    player.erased_at = clock.now()
    player.save()
    user = player.user
    user.username, user.last_login = made_up_username("erased"), None
    user.email = user.first_name = user.last_name = ""
    user.set_unusable_password()
    user.save()


def _retention(player: Player) -> Refused | None:
    if player.closed_at is None:
        return Refused("player_not_closed", "The account must be closed first.")
    kept_until = player.closed_at + timedelta(days=settings.CASINO_RETAIN_DAYS)
    if clock.now() < kept_until:
        until = local_time(kept_until, TO_THE_MINUTE)
        return Refused("retention_running", f"The record must be kept until {until}.")
    return None


def _money(player: Player) -> Refused | None:
    for account in money_accounts().filter(owner=str(player.pk)).exclude(balance=0):
        money = format_money(abs(account.balance), account.currency)
        if account.kind == AccountKind.RECEIVABLE:
            return Refused("debt_outstanding", f"The player owes {money}.")
        return Refused("money_left", f"The player still has {money}.")
    return None


def _request(player: Player) -> Refused | None:
    waiting = set(approvals.pending().values_list("subject_id", "reason"))
    mentions = mentioning.under_others(player) if waiting else []
    if any(id == str(player.pk) for id, _ in waiting) or any(
        (one.subject_id, one.text) in waiting for one in mentions
    ):
        return Refused("request_pending", "A request about the player is waiting for approval.")
    return None


def _job(player: Player) -> Refused | None:
    if Job.objects.unfinished().exists():
        return Refused("job_running", "A job's file may name the player. Wait until it is done.")
    return None
