"""The wallet's routes, and a page from which to play and to set off faults. For loopback only."""

import csv
import io
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import httpx

from examples.wallet.accounts import UNIT
from examples.wallet.wallet import CALLS, FAULTS, SIGNATURE, Wallet

OPENING_BALANCE = 5000 * UNIT
_MOST_BODY_BYTES = 100_000
_ROUTES = {f"/{'user' if call == 'balance' else 'transaction'}/{call}": call for call in CALLS}
_PAGE = """<!doctype html><html lang=en><meta charset=utf-8><title>A wallet</title>
<body style="font: 16px/2 system-ui; max-width: 44em; margin: 2em auto"><h1>A wallet</h1>
<p role=status>{news}</p>
<form method=post action=/play><label>Player <input name=user value=1001 required></label>
<label>Game <select name=game>{games}</select></label> <button>Play</button></form>
<h2>Balances</h2><ul>{balances}</ul><p><a href=/statement.csv>Statement</a></p>
<h2>Faults</h2><form method=post action=/misbehave>
<label>In the next <input name=times type=number min=1 value=1 style="width: 4em"></label>
<label>calls of <select name=call>{calls}</select></label>
<label>it <select name=fault>{faults}</select></label> <button>Misbehave</button></form>
<form method=post><button formaction=/behave>Behave, and release</button>
<button formaction=/expire>Expire all tokens</button></form>"""


class Server(ThreadingHTTPServer):
    """`casino` has the casino's /hub88/CODE/ as its base. Only the page needs it."""

    request_queue_size = 1024

    def __init__(self, wallet: Wallet, port: int = 0, casino: httpx.Client | None = None) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.wallet, self.casino = wallet, casino
        self.url = f"http://127.0.0.1:{self.server_port}"


def statement(wallet: Wallet) -> str:
    """Every transaction that moved money or closed a round, in major units."""
    file = io.StringIO()
    rows = csv.writer(file)
    rows.writerow(["transaction_uuid", "type", "user", "currency", "amount", "created_at"])
    with wallet.lock:
        for one in wallet.books.transactions.values():
            whose = one.account.user, one.account.currency
            rows.writerow([one.id, one.kind, *whose, _major(one.amount), one.created_at])
    return file.getvalue()


def _major(amount: int) -> str:
    return f"{amount // UNIT}.{amount % UNIT:05}".rstrip("0").removesuffix(".")


def _options(labels: dict[str, str]) -> str:
    return "".join(f'<option value="{escape(k)}">{escape(v)}' for k, v in labels.items())


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm, wbufsize = "HTTP/1.1", True, -1
    server: Server

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:  # the casino has stopped waiting
            self.wfile = io.BytesIO()

    def do_GET(self) -> None:
        if self.path == "/statement.csv":
            self.send(statement(self.server.wallet).encode(), "text/csv")
        else:
            self.show()

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or int(length) > _MOST_BODY_BYTES:
            self.send_error(413)
            return
        body = self.rfile.read(int(length))
        if call := _ROUTES.get(self.path):
            if answer := self.server.wallet.answer(call, body, self.headers.get(SIGNATURE, "")):
                self.send(answer, "application/json")
            else:
                self.close_connection = True
            return
        try:
            self.send(b"", "text/plain", 303, Location=self.act(dict(parse_qsl(body.decode()))))
        except httpx.HTTPStatusError as error:
            self.show(f"The casino refused: {error.response.text}")
        except (KeyError, ValueError, httpx.TransportError) as error:
            self.show(f"That did not work: {error}")

    def act(self, form: dict[str, str]) -> str:
        """Where the browser goes next."""
        wallet, casino = self.server.wallet, self.server.casino
        if self.path == "/play" and casino:
            (game, currency), user = form["game"].split(), form["user"]
            with wallet.lock:
                token = wallet.books.sign_in(user, currency, OPENING_BALANCE)
            launch = {"user": user, "token": token, "currency": currency, "game_code": game}
            return wallet.ask(casino, "game/url", lobby_url=self.server.url, **launch)["url"]
        if self.path == "/misbehave":
            wallet.misbehave(form["call"], form["fault"], int(form["times"]))
        elif self.path == "/behave":
            wallet.behave()
        elif self.path == "/expire":
            with wallet.lock:
                wallet.books.expired |= wallet.books.tokens.keys()
        return "/"

    def show(self, news: str = "") -> None:
        wallet, casino = self.server.wallet, self.server.casino
        try:
            offered = wallet.ask(casino, "game/list") if casino else []
        except httpx.HTTPError as error:
            offered, news = [], f"The casino did not list its games: {error}"
        games = {
            f"{game['game_code']} {currency}": f"{game['name']}, in {currency}"
            for game in offered
            for currency in game["currencies"]
        }
        with wallet.lock:
            held = [
                f"<li>{escape(f'{one.user}: {_major(one.balance)} {one.currency}')}"
                for one in wallet.books.accounts.values()
            ]
        page = _PAGE.format(
            news=escape(news),
            games=_options(games),
            balances="".join(held),
            calls=_options({call: call for call in CALLS}),
            faults=_options(FAULTS),
        )
        self.send(page.encode(), "text/html; charset=utf-8")

    def send(self, body: bytes, kind: str, status: int = 200, **headers: str) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments: object) -> None:
        pass
