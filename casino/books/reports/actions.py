"""Giving account codes. The form is a page of its own, with a field for each account."""

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.permissions import needs
from casino.books.reports import account_codes
from casino.books.reports.definition import PERMISSION
from casino.books.reports.models import AccountCode
from casino.staff.actions import Action, Resource


class AccountCodes(Struct, frozen=True):
    """By keys such as `wallet`, `bank:INR`, `clearing:razorpay` and `fees:razorpay:INR`."""

    codes: dict[str, str]


def _answer(codes: dict[str, str]) -> AccountCodes:
    return AccountCodes(codes)


class AllAccountCodes(APIView):
    permission_classes = [needs(PERMISSION)]

    @routes.reads("The general journal's account codes")
    def get(self, request: Request) -> AccountCodes:
        return _answer(account_codes.mapped())


Resource(
    records=AccountCode.objects.all(), name="code", route="account-codes", page="account-codes"
)
Action(
    on=AccountCode,
    name="",
    title="Set the general journal's account codes",
    permission=account_codes.MAY_MAP,
    run=account_codes.set_codes,
    takes=AccountCodes,
    of_record=False,
    description="An empty code removes its key. The keys that are left out stay as they are.",
    answer=_answer,
    page=None,
)
