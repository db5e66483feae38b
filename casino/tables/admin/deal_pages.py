"""The page of a deal, of a match and of a wager."""

from functools import cached_property
from typing import Any

import msgspec
from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.utils.html import format_html_join

from casino.adminkit.names import as_uuid, names_of
from casino.adminkit.pages import admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.templatetags.kit import moment, money, mono, zoned
from casino.adminkit.values import Values
from casino.staff.models import StaffLog
from casino.tables import starts, visibility
from casino.tables.actors import actor_for
from casino.tables.admin.crosslinks import play_links
from casino.tables.admin.links import deal_links
from casino.tables.dealers import with_dealers
from casino.tables.labels import labelled
from casino.tables.models import Deal, Event, Match, Wager
from casino.tables.registry import game_named
from casino.tables.stories import Telling
from casino.tables.subjects import terms_of
from casino.tables.templatetags.disputes import status_badge
from games.core.records import WagerStatus
from games.core.story import Correction, Story, in_words
from ledger import clock
from ledger.models import Entry, Transaction

PAGE_WAGERS = 50
UNPLAYED = {
    WagerStatus.OPEN: "The stake is in play.",
    WagerStatus.CANCELLED: "Cancelled before play, and the stake returned.",
    WagerStatus.VOID: "Voided, and the stake returned.",
}


def working(wager: Wager, story: Story) -> list[str]:
    fallback = UNPLAYED.get(WagerStatus(wager.status))
    return list(story.wagers.get(str(wager.id), [fallback] if fallback else []))


class PlayPage(RecordPage):
    """A deal or a match: its story, its wagers a page at a time, and its settings."""

    template_name = "tables/disputes/play.html"

    @cached_property
    def wagers(self) -> Any:
        rows = self.record.wagers.select_related("player__user").order_by("id")
        if name := self.request.GET.get("player", "").replace("\0", "").strip():
            rows = rows.filter(player__user__folded_name=name)
        shown = rows if self.refer.may_view(Wager) else rows.none()
        return Paginator(shown, PAGE_WAGERS).get_page(self.request.GET.get("p"))

    @cached_property
    def telling(self) -> Telling:
        wanted = [wager.id for wager in self.wagers]
        return Telling(self.record, actor_for(self.request.user), wanted)

    def labelled(self, data: Any) -> str:
        return Values(terms_of(self.record.table), self.refer).html(data) if data else ""

    def plain_result(self) -> Any:
        """What to show of a game that tells no story."""
        raise NotImplementedError

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        record, refer, story = self.record, self.refer, self.telling.story()
        labelled([record.table])
        game = game_named(record.table.game)
        facts = [
            ("Id", mono(record.id)),
            ("Table", refer.record(record.table)),
            ("Game", game.title),
            *([("Dealt by", name)] if (name := getattr(record, "dealer_name", None)) else []),
            *play_links(refer, None, getattr(record, "match_id", None)),
            (zoned("Started"), moment(record.started_at)),
            *([(zoned("Ended"), moment(record.ended_at))] if record.ended_at else []),
            ("Software", self.software()),
        ]
        by_currency = record.wagers.values_list("currency").order_by("currency")
        summed = by_currency.annotate(Count("id"), Sum("amount"), Sum("payout"))
        totals = {
            "count": sum(count for _, count, _, _ in summed),
            "staked": {currency: staked for currency, _, staked, _ in summed},
            "paid": {currency: paid for currency, _, _, paid in summed if paid is not None},
        }
        return super().get_context_data(
            story=story,
            facts=facts,
            status=status_badge(record.status),
            currency=record.table.currency,
            lists=refer.lists(Event, Transaction, Entry, **{record._meta.model_name: record.id}),
            may_view_events=refer.may_view(Event),
            absences=sum(step.for_absent for step in story.steps),
            corrections=[(one, *self.people(one)) for one in story.corrections],
            totals=totals if refer.may_view(Wager) else None,
            wager_page=self.wagers,
            wagers=[(one, refer.record(one.player), working(one, story)) for one in self.wagers],
            result=None if self.telling.teller else self.labelled(self.plain_result()),
            settings=self.labelled(msgspec.convert(record.rules, game.rules_type)),
            **kwargs,
        )

    def software(self) -> str:
        """More than one, if an upgrade was under way."""
        ran = starts.running_during(self.record.started_at, self.record.ended_at or clock.now())
        links = ((self.refer.to(StaffLog, row.id, str(one)),) for one, row in ran.items())
        return format_html_join(" or ", "{}", links) or "Not recorded"

    def people(self, correction: Correction) -> list[str]:
        """Who asked for it, and who approved."""
        ids = correction.requested_by, correction.happening.actor
        names = names_of(filter(as_uuid, ids))
        return [names.get(id, id) if id else "Not recorded" for id in ids]


@admin_page("tables/deal/<uuid:id>/change/", name="tables_deal_change")
class DealPage(PlayPage):
    records = with_dealers(Deal.objects.select_related("table", "shuffle").defer("table__snapshot"))

    def get_title(self) -> str:
        return f"Deal {self.record.number} at {self.record.table}"

    def plain_result(self) -> Any:
        deal = self.record
        shown = visibility.may_see_cards(actor_for(self.request.user), deal)
        result = msgspec.convert(deal.result, game_named(deal.table.game).deal_result_type | None)
        return deal.result and {"result": result, "cards": deal.cards if shown else None}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        deal = self.record
        has_receipts = bool(deal.ended_at) and self.refer.may_view(Event)
        return super().get_context_data(
            is_deal=True,
            has_receipts=has_receipts,
            holders=list(names_of(deal.players).items()) if has_receipts else [],
            proof=self.telling.proof(),
            buttons=deal_links(self.request.user, deal),
            **kwargs,
        )


@admin_page("tables/match/<uuid:id>/change/", name="tables_match_change")
class MatchPage(PlayPage):
    records = Match.objects.select_related("table").defer("table__snapshot")

    def get_title(self) -> str:
        return f"Match at {self.record.table}"

    def plain_result(self) -> Any:
        summary, kind = self.record.summary, game_named(self.record.table.game).match_summary_type
        return msgspec.convert(summary, kind) if summary and kind else summary

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        deals = [
            (self.refer.to(Deal, id, f"Deal {number}"), status_badge(status))
            for id, number, status in self.record.deals.order_by("number").values_list(
                "id", "number", "status"
            )
        ]
        return super().get_context_data(deals=deals, **kwargs)


@admin_page("tables/wager/<uuid:id>/change/", name="tables_wager_change")
class WagerPage(RecordPage):
    records = Wager.objects.select_related("table", "player__user").defer("table__snapshot")
    template_name = "tables/disputes/wager.html"

    def get_title(self) -> str:
        return f"Wager by {self.record.player}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        wager, refer = self.record, self.refer
        play = wager.deal or wager.match
        play.table = wager.table
        story = Telling(play, actor_for(self.request.user), [wager.id]).story()
        facts = [
            ("Id", mono(wager.id)),
            ("Player", refer.record(wager.player)),
            ("Table", refer.record(wager.table)),
            *play_links(refer, wager.deal_id, wager.match_id),
            ("On", in_words(wager.spot)),
            ("Stake", money(wager.amount, wager.currency)),
            ("Paid, stake included", money(wager.payout, wager.currency)),
            ("Commission or rake", money(wager.commission, wager.currency)),
            (zoned("Placed"), moment(wager.placed_at)),
            *([(zoned("Settled"), moment(wager.closed_at))] if wager.closed_at else []),
        ]
        # A transaction's reference has no index, but its cause has.
        causes = Event.objects.filter(**{f"{play._meta.model_name}_id": play.id}).values("id")
        posted = Transaction.objects.filter(cause__in=causes, reference=str(wager.id))
        return super().get_context_data(
            facts=facts,
            status=status_badge(wager.status),
            working=working(wager, story),
            transactions=posted.order_by("at", "id") if refer.may_view(Transaction) else None,
            **kwargs,
        )
