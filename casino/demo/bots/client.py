import json
import random
import time
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

import httpx

from casino.demo.floor import FUNDING, FUNDS
from games.core.currencies import PLAY_MONEY

_BUSY = (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.SERVICE_UNAVAILABLE)
_RETRIES = 3
_SILENCE_SECONDS = 15  # several missed heartbeats


class Caller:
    def __init__(self, http: httpx.Client, token: str) -> None:
        self._http = http
        self._headers = {"Authorization": f"Bearer {token}", "Prefer": "return=minimal"}

    def get(self, route: str) -> Any:
        return self._send("GET", route).raise_for_status().json()

    def all(self, route: str) -> list[Any]:
        """Every page of a list."""
        page = self.get(route)
        return page["results"] + (self.all(page["next"]) if page["next"] else [])

    def post(self, route: str, **body: Any) -> Any:
        return self._send("POST", route, body).raise_for_status().json()

    def watch(self, table_id: str) -> Iterator[dict[str, Any]]:
        """The table, each time that it changes, until the stream ends."""
        table: dict[str, Any] = {"state": {}}
        route = f"tables/{table_id}/stream?view=live"
        with self._http.stream(
            "GET", route, headers=self._headers, timeout=_SILENCE_SECONDS
        ) as got:
            for line in got.raise_for_status().iter_lines():
                if line.startswith("data:"):
                    frame = json.loads(line.removeprefix("data:"))
                    table = table | frame["table"] | {"state": table["state"] | frame["state"]}
                    yield table

    def _send(self, method: str, route: str, body: Any = None) -> httpx.Response:
        headers = self._headers | {"Idempotency-Key": str(uuid4())}
        for retries_left in range(_RETRIES, -1, -1):
            answer = self._http.request(method, route, json=body, headers=headers)
            if answer.status_code not in _BUSY or not retries_left:
                break
            time.sleep(int(answer.headers.get("Retry-After", 1)) * random.uniform(1, 1.5))
        return answer


class Bot(Caller):
    def __init__(self, http: httpx.Client, name: str, token: str, cashier_token: str) -> None:
        super().__init__(http, token)
        self.name = name
        self._cashier = Caller(http, cashier_token)
        self._id = ""

    @property
    def id(self) -> str:
        self._id = self._id or self.get("me")["id"]
        return self._id

    def move(self, table_id: str, action: str, **body: Any) -> Any:
        """The light answer. A refusal raises, and the bot then looks at the table again."""
        return self.pay(f"tables/{table_id}/{action}", **body)

    def pay(self, route: str, **body: Any) -> Any:
        """As `post`, but an empty wallet is filled for the next try."""
        answer = self._send("POST", route, body)
        if answer.status_code == httpx.codes.CONFLICT and "insufficient_funds" in answer.text:
            self._fill(answer.json()["errors"][0]["figures"]["needed"]["currency"])
        return answer.raise_for_status().json()

    def act(self, table_id: str, action: str, **body: Any) -> Any:
        """As `move`, for a caller that wants the whole table afterwards."""
        self.move(table_id, action, **body)
        return self.get(f"tables/{table_id}")

    def _fill(self, currency: str) -> None:
        if currency == PLAY_MONEY:
            self.post("me/play-money")
        elif currency in FUNDS:
            deposit = {"amount": FUNDS[currency], "currency": currency, "reference": FUNDING}
            self._cashier.post(f"players/{self.id}/deposits", **deposit)
