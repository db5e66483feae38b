"""A player's receipt, for staff."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from casino.adminkit.pages import Page, admin_page, telling_rejections
from casino.adminkit.references import page_url
from casino.audit.admin.evidence import download
from casino.evidence.receipts.making import DEALS, may_fetch_any, receipt_of
from casino.tables.models import Deal
from ledger.short_ids import short_id


@admin_page("tables/deal/<uuid:id>/receipt/<uuid:player>/download/", name="deal_receipt")
class ReceiptDownload(Page):
    def has_permission(self) -> bool:
        return may_fetch_any(self.request.user)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        deal, player = get_object_or_404(DEALS, id=kwargs["id"]), kwargs["player"]
        with telling_rejections(request):
            content = msgspec.json.encode(receipt_of(deal=deal, player_id=player))
            name = f"receipt-{short_id(deal.id)}-{short_id(player)}.json"
            return download(name, "application/json", content)
        return redirect(page_url(Deal, deal.id))
