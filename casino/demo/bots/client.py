from typing import Any
from uuid import uuid4

import httpx

from casino.demo.floor import CURRENCY, PLAY_MONEY


class Bot:
    def __init__(self, http: httpx.Client, name: str, token: str, cashier_token: str) -> None:
        self.name = name
        self._http = http
        self._token = token
        self._cashier_token = cashier_token
        self._id = ""

    @property
    def id(self) -> str:
        self._id = self._id or self.get("me")["id"]
        return self._id

    def get(self, route: str) -> Any:
        return self._send("GET", route, self._token).raise_for_status().json()

    def act(self, table_id: str, action: str, **body: Any) -> Any:
        """The table afterwards. A refusal raises, and the bot then looks at the table again."""
        answer = self._send("POST", f"tables/{table_id}/{action}", self._token, body)
        if answer.status_code == httpx.codes.CONFLICT and "insufficient_funds" in answer.text:
            deposit = {"amount": PLAY_MONEY, "currency": CURRENCY, "reference": "Play money"}
            self._send("POST", f"players/{self.id}/deposits", self._cashier_token, deposit)
        return answer.raise_for_status().json()

    def _send(self, method: str, route: str, token: str, body: Any = None) -> httpx.Response:
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid4())}
        return self._http.request(method, route, json=body, headers=headers)
