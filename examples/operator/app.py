"""An operator's site, as small as one can be. docs/integration.md walks through it.

    CASINO_URL=http://127.0.0.1:8000 CASINO_TOKEN=... WEBHOOK_SECRET=whsec_... python app.py

It signs a visitor in, launches them, moves money in and out, and keeps its own copy of every
casino balance from webhooks. It serves only this machine, and asks for no password.
"""

import os
import secrets
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from html import escape
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl
from uuid import uuid4

import httpx
from standardwebhooks import Webhook, WebhookVerificationError

PORT = int(os.environ.get("PORT", "8100"))
DATABASE = os.environ.get("DATABASE", "operator.sqlite3")
CURRENCY, WELCOME = "INR", 500_000  # amounts are in minor units
MOST_BODY_BYTES = 10_000_000
# A refusal's `detail` is for our log. Visitors read our own words, chosen by its `code`.
REFUSALS = {
    "debt_outstanding": "You owe the casino money, which must be repaid first.",
    "deposit_limit_reached": "That would pass your deposit limit at the casino.",
    "player_closed": "Your casino account is closed.",
    "player_excluded": "You are taking a break from the casino.",
    "player_suspended": "Your casino account is suspended.",
    "verification_required": "The casino must check your identity first.",
}

casino = httpx.Client(
    base_url=f"{os.environ['CASINO_URL']}/api/v1/",
    headers={"Authorization": f"Bearer {os.environ['CASINO_TOKEN']}"},
    trust_env=False,
)
webhook = Webhook(os.environ["WEBHOOK_SECRET"])

SCHEMA = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS visitors (
        id PRIMARY KEY, name UNIQUE, session, player, wallet CHECK (wallet >= 0)
    );
    CREATE TABLE IF NOT EXISTS pending (reference PRIMARY KEY, visitor, direction, amount);
    CREATE TABLE IF NOT EXISTS balances (account PRIMARY KEY, number, balance);
"""


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    """One transaction."""
    with closing(sqlite3.connect(DATABASE, timeout=10)) as db, db:
        db.row_factory = sqlite3.Row
        yield db


def in_our_words(refusal: httpx.Response) -> str:
    print(refusal.url, refusal.status_code, refusal.text, file=sys.stderr)
    code = refusal.json()["errors"][0]["code"] if refusal.status_code in (400, 409) else ""
    return REFUSALS.get(code, "The casino cannot do that just now. Nothing has changed.")


# Players


def sign_in(name: str) -> str:
    """Your own sign-in goes here. The casino learns only our id for the visitor, and a nickname."""
    session = secrets.token_urlsafe()
    with database() as db:
        new = (str(uuid4()), name, WELCOME)
        db.execute("INSERT OR IGNORE INTO visitors (id, name, wallet) VALUES (?, ?, ?)", new)
        [(our_id,)] = db.execute("SELECT id FROM visitors WHERE name = ?", (name,))
    known = casino.get("players", params={"external_id": our_id}).raise_for_status().json()
    if known["results"]:
        player = known["results"][0]
    else:
        details = {"external_id": our_id, "display_name": name}
        player = casino.post("players", json=details).raise_for_status().json()
    with database() as db:
        linked = (session, player["id"], our_id)
        db.execute("UPDATE visitors SET session = ?, player = ? WHERE id = ?", linked)
    return session


def launch(visitor: sqlite3.Row) -> str:
    """An address that signs them in, once and within a minute."""
    way_back = {"return_url": f"http://127.0.0.1:{PORT}/"}
    answer = casino.post(f"players/{visitor['player']}/sessions", json=way_back)
    return answer.raise_for_status().json()["url"]


# Money


def begin_transfer(visitor: sqlite3.Row, direction: str, amount: int) -> None:
    """Written down, and taken from our wallet, before the casino hears of it."""
    with database() as db:
        db.execute("UPDATE visitors SET wallet = wallet - ? WHERE id = ?", (amount, visitor["id"]))
        transfer = (str(uuid4()), visitor["id"], direction, amount)
        db.execute("INSERT INTO pending VALUES (?, ?, ?, ?)", transfer)


def finish_transfers(visitor: sqlite3.Row) -> str:
    """A reference moves money only once, so one whose answer was lost is simply sent again."""
    with database() as db:
        pending = db.execute("SELECT * FROM pending WHERE visitor = ?", (visitor["id"],)).fetchall()
    news = ""
    for reference, _, direction, amount in pending:
        asked = {"reference": reference, "direction": direction, "currency": CURRENCY}
        asked |= {"amount": amount} if direction == "in" else {"all": True}
        try:
            answer = casino.post(f"players/{visitor['player']}/transfers", json=asked)
            if "restore_unconfirmed" in answer.text:  # it may have moved before the restore
                return "A transfer is waiting for the casino. Reload to try it again."
            if answer.status_code in (400, 409):  # refused, so nothing moved
                credit, news = amount, in_our_words(answer)
            else:
                moved = answer.raise_for_status().json()["amount"]
                credit = moved if direction == "out" else 0
        except httpx.HTTPError:
            return "A transfer is waiting for the casino. Reload to try it again."
        with database() as db:
            if db.execute("DELETE FROM pending WHERE reference = ?", (reference,)).rowcount:
                paid = (credit, visitor["id"])
                db.execute("UPDATE visitors SET wallet = wallet + ? WHERE id = ?", paid)
    return news


def balance_there(visitor: sqlite3.Row) -> int:
    """Our copy lags a transfer by a webhook, so it serves only when the casino does not answer."""
    try:
        wallets = casino.get(f"players/{visitor['player']}").raise_for_status().json()["wallets"]
    except httpx.HTTPError:
        with database() as db:
            account = (f"wallet:{visitor['player']}:{CURRENCY}",)
            rows = db.execute("SELECT balance FROM balances WHERE account = ?", account)
            return sum(balance for (balance,) in rows)
    return sum(one["balance"] for one in wallets if one["currency"] == CURRENCY)


def take_item(item: dict[str, Any]) -> None:
    """An item may come twice or late. Keeping each account's highest entry makes both harmless."""
    if item["type"] == "transaction.posted":
        with database() as db:
            db.executemany(
                "INSERT INTO balances VALUES (:account, :number, :balance_after) "
                "ON CONFLICT (account) DO UPDATE SET number = :number, balance = :balance_after "
                "WHERE :number > number",
                [one for one in item["data"]["entries"] if one["account"].startswith("wallet:")],
            )
    elif item["type"] == "history.restored":  # entries that we kept may never have been
        with database() as db:
            db.execute("DELETE FROM balances")


# Pages

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>An operator's site</title>
<meta name="viewport" content="width=device-width">
<body style="font: 1.1rem/2.2 system-ui; max-width: 32rem; margin: 3rem auto; padding: 1rem">
<h1>An operator's site</h1><p role="status">{news}</p>{content}"""
SIGN_IN = """<form method="post" action="/sign-in">
<label>Nickname <input name="name" required maxlength="30"></label>
<button>Sign in</button></form>"""
HOME = """<p>Hello, {name}.<br>Your wallet here: <b id="here">{here}</b>
<br>At the casino: <b id="there">{there}</b> <a href="/">Refresh</a>
<form method="post" action="/in"><label>Rupees <input name="rupees" type="number" min="1" required>
</label> <button>Move in</button></form>
<form method="post" action="/out"><button>Move it all out</button></form>
<form method="post" action="/play"><button>Play</button></form>"""


def home(visitor: sqlite3.Row) -> str:
    with database() as db:
        [(here,)] = db.execute("SELECT wallet FROM visitors WHERE id = ?", (visitor["id"],))
    there = balance_there(visitor)
    return HOME.format(name=escape(visitor["name"]), here=rupees(here), there=rupees(there))


def rupees(amount: int) -> str:
    return f"₹{amount // 100:,}.{amount % 100:02}"


class Site(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # which keeps the casino's connections alive

    def do_GET(self) -> None:
        self.show()

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or int(length) > MOST_BODY_BYTES:
            self.send_error(413)
            return
        body = self.rfile.read(int(length))
        if self.path == "/webhook":
            self.receive(body)
            return
        try:
            self.act(dict(parse_qsl(body.decode())))
        except (KeyError, ValueError, OverflowError, sqlite3.IntegrityError):
            self.show("Fill in the form, with no more than your wallet holds.")
        except httpx.HTTPStatusError as error:
            self.show(in_our_words(error.response))
        except httpx.TransportError:
            self.show("The casino cannot be reached. Try again.")

    def receive(self, body: bytes) -> None:
        try:
            item = webhook.verify(body, dict(self.headers))
        except WebhookVerificationError:
            self.answer(401)
            return
        take_item(item)
        self.answer(200)  # only once it is stored

    def act(self, form: dict[str, str]) -> None:
        if self.path == "/sign-in":
            cookie = f"operator={sign_in(form['name'])}; HttpOnly; SameSite=Lax"
            self.answer(303, {"Location": "/", "Set-Cookie": cookie})
            return
        visitor = self.visitor()
        if visitor and self.path == "/play":
            self.answer(303, {"Location": launch(visitor)})
            return
        if visitor and self.path == "/in" and int(form["rupees"]) > 0:
            begin_transfer(visitor, "in", int(form["rupees"]) * 100)
        if visitor and self.path == "/out":
            begin_transfer(visitor, "out", 0)
        self.answer(303, {"Location": "/"})

    def visitor(self) -> sqlite3.Row | None:
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("operator")
        with database() as db:
            wanted = (cookie and cookie.value,)
            return db.execute("SELECT * FROM visitors WHERE session = ?", wanted).fetchone()

    def show(self, news: str = "") -> None:
        if self.path == "/favicon.ico":
            self.answer(200)
            return
        content = SIGN_IN
        if visitor := self.visitor():
            news = finish_transfers(visitor) or news
            content = home(visitor)
        page = PAGE.format(news=escape(news), content=content)
        self.answer(200, {"Content-Type": "text/html", "Cache-Control": "no-store"}, page.encode())

    def answer(self, status: int, headers: dict[str, str] | None = None, body: bytes = b"") -> None:
        self.send_response(status)
        for name, value in {**(headers or {}), "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    with database() as first:
        first.executescript(SCHEMA)
    ThreadingHTTPServer.request_queue_size = 64
    ThreadingHTTPServer(("127.0.0.1", PORT), Site).serve_forever()
