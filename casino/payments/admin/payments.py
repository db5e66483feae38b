"""What went through providers: the list, and the page of one payment."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from casino.adminkit.filters import choice, equal, of_record, on_day
from casino.adminkit.lists import column, time_column
from casino.adminkit.pages import admin_page
from casino.adminkit.records import RecordPage
from casino.adminkit.templatetags.kit import moment, money, mono, zoned
from casino.payments import amendments, providers
from casino.payments.admin.lists import ReferenceAdmin
from casino.payments.models import Payment, PaymentKind, Provider, WithdrawalRequest
from casino.players.models import Player
from casino.players.operators import operator_filter
from casino.staff.models import StaffLog
from ledger.models import Transaction

PAYMENTS = Payment.objects.select_related("provider", "player__user")


@admin.register(Payment)
class PaymentAdmin(ReferenceAdmin):
    list_display = (
        column("Reference", lambda row: row.reference),
        column("Kind", lambda row: row.get_kind_display()),
        column("Provider", lambda row: row.provider.name),
        column("Player", lambda row: str(row.player or "")),
        column("Amount", lambda row: money(row.booked_amount, row.currency)),
        column("Fee", lambda row: money(row.booked_fee or None, row.currency)),
        time_column("Time", "at"),
    )
    list_select_related = ("provider", "player__user")
    ordering = ("-pk",)
    search_fields = ("id", "player__user__folded_name__exact")
    search_help_text = "A provider's reference, or a username"
    filters = {
        "player": of_record(Player, equal("player")),
        "provider": choice(
            "provider",
            lambda: dict(Provider.objects.values_list("code", "name")),
            equal("provider__code"),
        ),
        "kind": choice("kind", lambda: dict(PaymentKind.choices), equal("kind")),
        "operator": operator_filter("player__operator"),
        "day": on_day("at"),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        rows: Any = super().get_queryset(request)
        return rows.as_amended()


@admin_page("payments/payment/<uuid:id>/change/", name="payments_payment_change")
class PaymentPage(RecordPage):
    records = PAYMENTS
    template_name = "payments/payment.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        payment, refer = self.record, self.refer
        rows = StaffLog.objects.filter(subject_id=str(payment.player_id or payment.provider_id))
        logged = rows.filter(after__transaction=str(payment.id)).select_related("actor").first()
        facts = [
            ("Player", payment.player and refer.record(payment.player)),
            (zoned("Time"), moment(payment.at)),
            ("Provider", refer.record(payment.provider)),
            ("Reference", payment.reference),
            ("Fee", money(payment.fee, payment.currency)),
            ("Transaction", refer.to(Transaction, payment.id, mono(payment.id))),
            ("Recorded by", logged and logged.actor),
            ("Reason", payment.origin and logged and logged.reason),
            ("Undoes", payment.origin and refer.record(payment.origin)),
            *(
                ("Request", refer.record(one))
                for one in WithdrawalRequest.objects.filter(payment=payment)
            ),
        ]
        family = PAYMENTS.filter(providers.exactly(payment.reference), provider=payment.provider)
        return super().get_context_data(
            facts=[fact for fact in facts if fact[1]],
            actions_on=payment,
            booked=amendments.booked(payment),
            amendments=[
                (one, refer.to(Transaction, one.id, mono(one.id)))
                for one in payment.amendments.all()
            ],
            payments=family.order_by("id"),
            **kwargs,
        )
