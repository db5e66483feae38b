"""Asking for a settled deal to be corrected, with a preview of its effect."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse

from casino.adminkit.forms import ReasonField
from casino.adminkit.pages import Done, FormPage, admin_page
from casino.baccarat.admin.typed_cards import split_cards
from casino.baccarat.corrections import CORRECTION
from casino.players.models import Player
from casino.staff import approvals
from casino.staff.models import Approval
from casino.tables.admin.links import Link
from casino.tables.admin.pages import table_crumb
from casino.tables.history import StoredHistory
from casino.tables.models import Deal
from games.baccarat.commands import CorrectDeal
from games.baccarat.events import DealCorrected
from games.baccarat.game import BACCARAT
from games.baccarat.play.corrections import correct_deal
from games.baccarat.results import Result
from games.baccarat.rules import Dealing
from games.core.books import AccountKind
from games.core.money import format_money
from games.core.records import DealStatus
from games.core.refusals import Refused, Rejection
from ledger.models import Account

PLAYERS_SHOWN = 50


def deal_links(user: Any, deal: Deal) -> Iterator[Link]:
    entered = deal.status == DealStatus.FINISHED and deal.rules["dealing"] == Dealing.DEALER
    if entered and _may_ask(user):
        yield Link("Correct the cards", reverse("admin:baccarat_correct", args=[deal.id]))


def _may_ask(user: Any) -> bool:
    return user.has_perm("tables.deal_cards") or user.has_perm("tables.manage_table")


class UnlockedHistory(StoredHistory):
    """For a preview, which must hold up no wallet."""

    def balances(self, players: Iterable[str]) -> Mapping[str, int]:
        wallets = Account.objects.filter(
            kind=AccountKind.WALLET, currency=self._table.currency, owner__in=list(players)
        )
        return dict(wallets.values_list("owner", "balance"))


@dataclass(frozen=True)
class PlayerEffect:
    player: str
    paid: int
    due: int
    shortfall: int

    @property
    def change(self) -> int:
        return self.due - self.paid


def _effects(correction: DealCorrected) -> list[PlayerEffect]:
    """For each player whose payout changes, the largest change first."""
    paid, due = Counter[str](), Counter[str]()
    for before, after in zip(correction.previous_payouts, correction.payouts, strict=True):
        paid[before.player] += before.paid
        due[after.player] += after.paid
    owed = {shortfall.player: shortfall.amount for shortfall in correction.shortfalls}
    changed = Player.objects.filter(pk__in=[one for one in paid if paid[one] != due[one]])
    effects = (
        PlayerEffect(name, paid[str(pk)], due[str(pk)], owed.get(str(pk), 0))
        for pk, name in changed.values_list("pk", "user__username")
    )
    return sorted(effects, key=lambda effect: (-abs(effect.change), effect.player))


def _in_words(result: Result) -> str:
    player, banker = result.player, result.banker
    outcome = "a tie" if result.winner == "tie" else f"{result.winner.title()} wins"
    return (
        f"Player {' '.join(player.cards)} ({player.total}), "
        f"Banker {' '.join(banker.cards)} ({banker.total}): {outcome}"
    )


class CorrectionForm(forms.Form):
    cards = forms.CharField(widget=forms.HiddenInput)
    reason = ReasonField(
        help_text="The approver reads this. It stays in the table's log, which players read.",
        widget=forms.TextInput({"autofocus": True}),
    )


@admin_page("corrections/<uuid:id>/", name="baccarat_correct")
class RequestCorrection(FormPage):
    """The cards come first, in the query string. The form appears under their effect."""

    form_class = CorrectionForm
    template_name = "baccarat/correction.html"

    def has_permission(self) -> bool:
        return _may_ask(self.request.user)

    @cached_property
    def deal(self) -> Deal:
        deals = Deal.objects.select_related("table").filter(table__game=BACCARAT.name)
        return get_object_or_404(deals, id=self.kwargs["id"])

    def get_title(self) -> str:
        return "Correct the cards"

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        deal_url = reverse("admin:tables_deal_change", args=[self.deal.id])
        return [table_crumb(self.deal.table), (f"Deal {self.deal.number}", deal_url)]

    def get_initial(self) -> dict[str, Any]:
        return {"cards": self.request.GET.get("cards", "")}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(deal=self.deal, waiting=self.waiting().first(), **kwargs)
        typed = context["form"]["cards"].value()
        if not typed:
            return context | {"typed": " ".join((self.deal.cards or {}).get("shoe_order", ()))}
        try:
            correction = self.preview(typed)
        except Rejection as rejection:
            return context | {"typed": typed, "problem": rejection.detail}
        effects = _effects(correction)
        return context | {
            "typed": typed,
            "correction": correction,
            "effects": effects[:PLAYERS_SHOWN],
            "more_players": len(effects[PLAYERS_SHOWN:]),
            "house_change": -sum(effect.change for effect in effects),
        }

    def waiting(self) -> QuerySet[Approval]:
        return approvals.pending().filter(kind=CORRECTION.name, subject_id=str(self.deal.id))

    def preview(self, typed: str) -> DealCorrected:
        state = self.deal.table.state
        command = CorrectDeal(split_cards(typed), str(self.deal.id), "Preview", "preview")
        return correct_deal(state, command, UnlockedHistory(BACCARAT, state))

    def perform(self, form: CorrectionForm) -> Done:
        if self.waiting().exists():
            raise Refused("already_asked", "A correction of this deal is waiting for a decision.")
        deal, correction = self.deal, self.preview(form.cleaned_data["cards"])
        approval = approvals.request(
            CORRECTION,
            subject_type="deal",
            subject_id=deal.id,
            summary=f"Correct deal {deal.number} at {deal.table.name}",
            facts=self._facts(correction),
            payload={
                "table": deal.table_id,
                "cards": correction.result.cards,
                "correction": correction.correction,
            },
            reason=form.cleaned_data["reason"],
            by=self.request.user,
        )
        url = reverse("admin:staff_approval_change", args=[approval.id])
        return Done("Asked. Nothing changes until a second person approves.", url)

    def _facts(self, correction: DealCorrected) -> dict[str, str]:
        effects, currency = _effects(correction), self.deal.table.currency
        changes = [effect.change for effect in effects]
        amounts = {
            "Paid to players": sum(change for change in changes if change > 0),
            "Taken back from players": -sum(change for change in changes if change < 0),
            "Of that, not in wallets when asked": sum(effect.shortfall for effect in effects),
        }
        return {
            "Settled as": _in_words(correction.previous_result),
            "To be settled as": _in_words(correction.result),
            "Players affected": str(len(effects)),
        } | {label: format_money(amount, currency) for label, amount in amounts.items()}
