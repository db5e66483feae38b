from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import schema
from games.core.money import DECIMALS


class Currencies(APIView):
    authentication_classes = ()
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Each currency's decimal places: those of ISO 4217, and play money",
        responses={200: schema.record(dict[str, int])},
    )
    def get(self, request: Request) -> Response:
        return Response(DECIMALS)
