"""A running demo as the reference client's tests see it: the API for set-up, and pages."""

import json
from uuid import uuid4

import httpx

PATIENCE_MS = 30_000
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
HOLDABLE_STREAMS = """
    const realFetch = fetch;
    globalThis.openStreams = [];
    globalThis.fetch = async (url, init) => {
        const response = await realFetch(url, init);
        if (!url.includes("/stream") || !response.ok) return response;
        const stream = { held: false };
        openStreams.push(stream);
        const transform = (chunk, out) => stream.held || out.enqueue(chunk);
        return new Response(response.body.pipeThrough(new TransformStream({ transform })));
    };
"""


class Caller:
    def __init__(self, http, login):
        self.http = http
        self.username, self.password, self.token = (
            login[name] for name in ("username", "password", "token")
        )

    def get(self, route):
        return self._send("GET", route)

    def post(self, route, **body):
        return self._send("POST", route, body)

    def _send(self, method, route, body=None):
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": str(uuid4())}
        answer = self.http.request(method, route, json=body, headers=headers)
        assert answer.is_success, answer.text
        return answer.json()

    @property
    def wallet(self):
        return self.get("me")["wallets"][0]


class CardRoom:
    def __init__(self, demo):
        self.demo = demo
        self.url = f"{demo['url']}/play"
        self.http = httpx.Client(base_url=f"{demo['url']}/api/v1/", trust_env=False, timeout=60)
        self.manager, self.supervisor, self.dealer, self.cashier = (
            Caller(self.http, demo["staff"][role])
            for role in ("manager", "supervisor", "dealer", "cashier")
        )

    def guest(self):
        return Caller(self.http, self.http.post("demo/guest").json())

    def table(self, game, *, name="Test table", currency="INR", **rules):
        """The route of a new open table, which is also its address in the client."""
        made = self.manager.post("tables", name=name, game=game, currency=currency, rules=rules)
        self.manager.post(f"tables/{made['id']}/open")
        return f"tables/{made['id']}"

    def shut(self, table):
        self.manager.post(f"{table}/close")
        if self.manager.get(table)["status"] != "closed":
            self.manager.post(f"{table}/void", reason="No more play")

    def dealers_table(self, **options):
        """Taking wagers until `deal` is called."""
        table = self.table("baccarat", dealing="dealer", betting_seconds=600, **options)
        self.dealer.post(f"{table}/open-betting")
        return table

    def deal(self, table, cards):
        deal_id = self.dealer.post(f"{table}/close-betting")["deal_id"]
        self.dealer.post(f"{table}/cards", deal_id=deal_id, cards=cards.split())

    def match(self, seats=2, **rules):
        """A started match's table, and its players with the first to move first."""
        table = self.table("rummy", seats=seats, **{"turn_seconds": 600} | rules)
        players = [self.guest() for _ in range(seats)]
        for player in players:
            state = player.post(f"{table}/join", client_seed=f"{player.username} ♠")["state"]
        first = [seat["player"] for seat in state["seats"]].index(state["turn"])
        return table, players[first:] + players[:first]

    def visit(self, page, player=None, address="lobby"):
        page.set_default_timeout(PATIENCE_MS)
        if player:
            session = json.dumps(json.dumps({"token": player.token}))
            page.add_init_script(
                f"if (!window.name) sessionStorage.session = {session}; window.name = 'seen'"
            )
        page.goto(f"{self.url}#/{address}")
        return page


def button(page, name):
    return page.get_by_role("button", name=name)


def held_cards(page):
    return page.get_by_role("toolbar", name="Your hand").locator("[aria-pressed]")


def groups_in_hand(page):
    return page.locator("[role=toolbar] .fan").evaluate_all(
        "fans => fans.map(fan => [...fan.querySelectorAll('.card')].map(c => c.dataset.card))"
    )


def pick(card):
    """Presses the strip of a card that its neighbour leaves showing."""
    card.click(position={"x": 10, "y": 30})


def rupees(amount):
    return f"₹{amount // 100:,}.{amount % 100:02}"


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def sees(page, text, within="body"):
    page.locator(within).get_by_text(text).filter(visible=True).first.wait_for()


def sees_balance(page, text):
    sees(page, text, within=".balance")


def hold_frames(page):
    """From now on the page hears nothing on the streams that it has open, as on a bad line.

    It must have been opened with the script HOLDABLE_STREAMS.
    """
    page.evaluate("openStreams.forEach((stream) => (stream.held = true))")


def requests_from(page):
    """From now on: each one's method, the last part of its path, and what answer it prefers."""
    sent = []

    def note(request):
        if "/api/" in request.url:
            action = request.url.rpartition("/")[2]
            sent.append((request.method, action, request.headers.get("prefer")))

    page.on("request", note)
    return sent
