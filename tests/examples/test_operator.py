import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from tests.support.card_room import PATIENCE_MS, CardRoom, button, rupees, sees, sees_balance
from tests.support.servers import CHECKOUT, Server, free_port, wait_until

pytestmark = pytest.mark.browser

BANKER_WINS = "2S 9H 3D KC"


@pytest.fixture
def room():
    listed = {"CASINO_WEBHOOK_PRIVATE_HOSTS": "127.0.0.1"}
    with Server("demo", "--no-bots", "--no-history", environment=listed) as server:
        room = CardRoom(server.demo)
        with closing(room.http):
            yield room
        assert server.run("audit").returncode == 0


@contextmanager
def running(environment):
    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", int(environment["PORT"]))) == 0

    command = [sys.executable, CHECKOUT / "examples/operator/app.py"]
    with subprocess.Popen(command, env=os.environ | environment) as site:
        try:
            wait_until(is_listening, "the operator's site")
            yield
        finally:
            site.kill()


def test_both_sides_agree_after_a_deal_and_after_the_receiver_was_down(room, new_page, tmp_path):
    port, table = free_port(), room.dealers_table(name="Partner table")
    url, page = f"http://127.0.0.1:{port}/", new_page(locale="en-US", reduced_motion="reduce")
    hook = room.manager.post("webhooks", url=f"{url}webhook", types=["transaction.posted"])
    environment = {
        "PORT": str(port),
        "DATABASE": str(tmp_path / "operator.sqlite3"),
        "CASINO_URL": room.demo["url"],
        "CASINO_TOKEN": room.cashier.token,
        "WEBHOOK_SECRET": hook["secret"],
    }
    page.set_default_timeout(PATIENCE_MS)

    def shows(here, there):
        assert page.locator("b").all_inner_texts() == [rupees(here), rupees(there)]

    def send(form):
        with page.expect_navigation():
            button(page, form).click()

    def back_the_banker(balance):
        button(page, "₹100 chip").click()
        button(page, "Banker, pays").click()
        sees_balance(page, rupees(balance - 10_000))
        wait_until(lambda: wallets()[account] == balance - 10_000, "the stake")
        room.deal(table, BANKER_WINS)
        sees_balance(page, rupees(balance + 9_500))

    def wallets():
        accounts = room.manager.get("ledger/accounts?kind=wallet&limit=200")["results"]
        return {one["code"]: one["balance"] for one in accounts if one["entry_count"]}

    def copied():
        with closing(sqlite3.connect(environment["DATABASE"])) as db:
            return dict(db.execute("SELECT account, balance FROM balances"))

    with running(environment):
        page.goto(url)
        page.get_by_label("Nickname").fill("Meera")
        button(page, "Sign in").click()
        page.get_by_label("Rupees").fill("9000")
        button(page, "Move in").click()
        sees(page, "no more than your wallet holds")
        before = wallets()
        page.get_by_label("Rupees").fill("1000")
        send("Move in")
        shows(400_000, 100_000)
        [account] = wallets().keys() - before.keys()
        button(page, "Play").click()
        page.get_by_role("link", name="Partner table").click()
        back_the_banker(100_000)
        wait_until(lambda: copied().get(account) == 109_500, "the win to be delivered")

    room.dealer.post(f"{table}/open-betting")
    sees(page, "Deal 2: place your bets.")
    back_the_banker(109_500)
    wait_until(lambda: room.manager.get(f"webhooks/{hook['id']}")["state"] == "failing", "an alert")
    assert copied()[account] == 109_500

    with running(environment):
        page.locator(f"a[href='{url}']").first.click()
        sees(page, "Hello, Meera")
        shows(400_000, 119_000)
        send("Move it all out")
        shows(519_000, 0)
        room.manager.post(f"webhooks/{hook['id']}/replay")
        wait_until(lambda: copied() == wallets(), "every balance to agree")

        player = f"players/{account.split(':')[1]}"
        room.manager.post(f"{player}/exclusion", kind="time_out", days=1, reason="Asked")
        page.get_by_label("Rupees").fill("10")
        send("Move in")
        assert page.get_by_role("status").inner_text() == "You are taking a break from the casino."
        shows(519_000, 0)
        room.manager.post(f"{player}/close", reason="Asked")
        send("Play")
        assert page.get_by_role("status").inner_text() == "Your casino account is closed."
