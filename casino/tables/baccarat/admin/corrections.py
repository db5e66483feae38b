"""Asking for a settled deal to be corrected, with a preview of its effect."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from casino.adminkit.forms import ReasonField
from casino.adminkit.pages import Done, FormPage, admin_page
from casino.adminkit.references import page_url
from casino.staff.models import Approval
from casino.tables.admin.links import Link
from casino.tables.admin.pages import table_crumb
from casino.tables.baccarat import corrections, effects
from casino.tables.baccarat.actions import CORRECT
from casino.tables.baccarat.admin.typed_cards import split_cards
from casino.tables.models import Deal
from games.baccarat.game import BACCARAT
from games.baccarat.rules import Dealing
from games.core.records import DealStatus
from games.core.refusals import Rejection


def deal_links(user: Any, deal: Deal) -> Iterator[Link]:
    entered = deal.status == DealStatus.FINISHED and deal.rules["dealing"] == Dealing.DEALER
    if entered and CORRECT.allows(user):
        yield Link(CORRECT.title, reverse("admin:baccarat_correct", args=[deal.id]))


class CorrectionForm(forms.Form):
    """The page draws the box for `cards` itself, above their effect."""

    cards = forms.CharField()
    previewed = forms.CharField(widget=forms.HiddenInput, required=False)
    reason = ReasonField(
        label="Reason, shown to players",
        help_text="The approver reads this. It stays in the table's log, which players read.",
        widget=forms.TextInput({"autofocus": True}),
    )


@admin_page("corrections/<uuid:id>/", name="baccarat_correct")
class RequestCorrection(FormPage):
    """What is filed is the cards in the box, and only once their effect has been shown."""

    title = CORRECT.title
    form_class = CorrectionForm
    template_name = "tables/baccarat/correction.html"
    subject_name = "The deal"

    def has_permission(self) -> bool:
        return CORRECT.allows(self.request.user)

    @cached_property
    def deal(self) -> Deal:
        deals = Deal.objects.select_related("table").filter(table__game=BACCARAT.name)
        return get_object_or_404(deals, id=self.kwargs["id"])

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        deal_url = page_url(Deal, self.deal.id)
        return [table_crumb(self.deal.table), (f"Deal {self.deal.number}", deal_url)]

    def get_state(self) -> object:
        return self.deal.result

    def get_initial(self) -> dict[str, Any]:
        sent = self.request.POST or self.request.GET
        cards = sent.get("cards", "")
        return {"cards": cards, "previewed": cards, "reason": self.request.POST.get("reason", "")}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        typed, asking = request.POST.get("cards", ""), "preview" not in request.POST
        previewed = request.POST.get("previewed", typed)
        if asking and split_cards(typed.upper()) == split_cards(previewed.upper()):
            return super().post(request, *args, **kwargs)
        form = CorrectionForm(initial=self.get_initial())
        return self.render_to_response(self.get_context_data(form=form, edited=asking))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        waiting = corrections.waiting_for(self.deal).first()
        context = super().get_context_data(deal=self.deal, waiting=waiting, **kwargs)
        typed = context["form"]["cards"].value()
        if not typed:
            return context | {"typed": " ".join((self.deal.cards or {}).get("shoe_order", ()))}
        try:
            correction = effects.preview(self.deal, split_cards(typed))
        except Rejection as rejection:
            return context | {"typed": typed, "problem": rejection.detail}
        currency = self.deal.table.currency
        shown = effects.table_of(effects.on_players(correction, currency), currency)
        return context | shown | {"typed": typed, "correction": correction}

    def perform(self, form: CorrectionForm) -> Done:
        approval = corrections.request_correction(
            deal=self.deal,
            cards=split_cards(form.cleaned_data["cards"]),
            reason=form.cleaned_data["reason"],
            by=self.request.user,
        )
        url = page_url(Approval, approval.id)
        return Done("Asked. Nothing changes until a second person approves.", url)
