"""docs/upgrading.md, done to each real release in the middle of play: there, and back again.

That an old release's closed months recheck is in tests/formats/test_releases.py.
"""

import json
from contextlib import closing
from datetime import UTC, datetime, timedelta
from io import StringIO
from types import SimpleNamespace

import httpx
import pytest
from django.core.management import call_command

from games.core.actors import anonymous_name
from tests.formats.survey import VERSION
from tests.install.environments import install, new_environment, site_in, uv
from tests.install.releases import COMMITS, is_in_reach, source_of
from tests.support.people import PASSWORD, accepted
from tests.support.remote import RemoteFloor, RemotePerson
from tests.support.servers import CHECKOUT, wait_until

pytestmark = pytest.mark.install

LONG_ENOUGH = 3600
SUMS = (100, 200, 300)
BANKER_WINS = "2S 9H 3D KC"
ISSUE_TOKEN = """
from datetime import timedelta
from casino.users import tokens
from casino.users.models import User
cashier = User.objects.get(username="cashier")
print(tokens.mint(cashier, timedelta(days=1), name="Shop", scopes=["cash_desk"])[1])
"""
OWED = """
import json
from django.db.models import Sum
from ledger.models import Account
players = Account.objects.filter(kind__in=["wallet", "held", "tickets", "stakes"], balance__gt=0)
print(json.dumps(dict(players.values_list("kind").annotate(Sum("balance"))), default=int))
"""


def succeeds(server, *arguments):
    done = server.run(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def sign_in_to_admin(browser, username):
    browser.get("/admin/login/")
    form = {"username": username, "password": PASSWORD}
    browser.post("/admin/login/", data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
    assert browser.get("/admin/").status_code == 200


def play_and_leave_unfinished(site):
    floor = RemoteFloor(site)
    asha, ravi = floor.player(), floor.player()
    shop = RemotePerson(floor.http, None, succeeds(site, "shell", "-v0", "-c", ISSUE_TOKEN).strip())
    baccarat = floor.baccarat(betting_seconds=LONG_ENOUGH)
    rummy = floor.rummy(deals=1, pause_seconds=0, turn_seconds=LONG_ENOUGH)
    baccarat.wager(asha, banker=1000)
    baccarat.wager(ravi, player=500)
    ended = [baccarat.deal(BANKER_WINS)]
    rummy.seat(asha, ravi)
    ended.append(rummy.seen_by()["deal_id"])
    rummy.lose_deal(ravi)
    wait_until(lambda: "join" in rummy.seen_by(asha)["legal_actions"], "the next match")

    match = rummy.seat(asha, ravi)
    rummy.pass_turn()
    requests = [
        (floor.cashier, f"players/{asha.id}/deposits", {"amount": 700, "currency": "INR"}),
        (shop, f"players/{ravi.id}/withdrawals", {"amount": 300, "currency": "INR"}),
        (asha, f"{baccarat.route}/wagers", baccarat.slip(banker=2000)),
        (rummy.on_turn, f"{rummy.route}/draw", {"source": "closed"}),
    ]

    def send_under_keys():
        return [accepted(who.request("POST", route, body, route)) for who, route, body in requests]

    return SimpleNamespace(
        floor=floor,
        players=(asha, ravi),
        baccarat=baccarat,
        rummy=rummy,
        match=match,
        ended=ended,
        send_under_keys=send_under_keys,
        first_answers=send_under_keys(),
    )


class Waiting:
    """What 0.1.0 did not have: a ticket, and a withdrawal at each step before it is paid."""

    def __init__(self, floor):
        self.floor, self.meera = floor, floor.player()
        floor.manager.post("providers", code="upi", name="UPI")
        rules = {"wait_seconds": LONG_ENOUGH, "turn_seconds": LONG_ENOUGH}
        self.tier = floor.manager.post("rummy/tiers", name="Slow", currency="INR", rules=rules)
        self.first_answers = self.send_under_keys()
        self.ticket, *asked = self.first_answers
        self.withdrawals = [f"withdrawal-requests/{one['id']}" for one in asked]
        for steps, route in enumerate(self.withdrawals):
            self.advance(route, slice(steps))

    def send_under_keys(self):
        requests = [("rummy/queue", {"tier_id": self.tier["id"]})]
        requests += [("me/withdrawal-requests", {"amount": n, "currency": "INR"}) for n in SUMS]
        return [accepted(self.meera.request("POST", *one, str(one))) for one in requests]

    def advance(self, route, steps):
        sent = {"provider": "upi", "provider_reference": route[-12:]}
        for step, body in [("approve", {}), ("sent", sent), ("paid", {})][steps]:
            self.floor.cashier.post(f"{route}/{step}", **body)

    def state(self):
        wallet = self.meera.wallet()
        ticket = self.meera.get(f"rummy/queue/{self.ticket['id']}")
        statuses = [
            one["status"] for one in (ticket, *map(self.floor.cashier.get, self.withdrawals))
        ]
        return wallet["balance"], wallet["in_play"], wallet["held"], statuses

    def finish(self):
        assert self.send_under_keys() == self.first_answers
        assert self.state() == (98_400, 1000, 600, ["waiting", "requested", "approved", "sent"])
        for steps, route in enumerate(self.withdrawals):
            self.advance(route, slice(steps, None))
        self.floor.player().post("rummy/queue", tier_id=self.tier["id"])
        wait_until(lambda: "matched" in self.state()[-1], "the old ticket to be seated", pause=0.5)
        assert self.state() == (98_400, 1000, 0, ["matched", "paid", "paid", "paid"])


def without_usernames(answers, players):
    """Names are put in as an answer is sent, and no rival is shown a username."""
    text = json.dumps(answers)
    for one in players:
        text = text.replace(f'"{one.username}"', f'"{anonymous_name(one.id)}"')
    return json.loads(text)


def holdings(play):
    return [
        (
            [(one["balance"], one["in_play"]) for one in person.get("me")["wallets"]],
            [(one["amount"], one["at"]) for one in person.all("me/statement")],
            play.rummy.seen_by(person)["state"]["hand"],
        )
        for person in play.players
    ]


def finish(play):
    asha, ravi = play.players
    before, holder = asha.balance, play.rummy.on_turn
    play.rummy.do(holder, "discard", card=play.rummy.seen_by(holder)["state"]["hand"][0])
    deals = [play.rummy.seen_by()["deal_id"], play.baccarat.deal(BANKER_WINS)]
    play.rummy.lose_deal(ravi)
    assert asha.get(f"matches/{play.match}")["winner"] == asha.id
    assert (asha.balance, asha.in_play) == (before + 3900 + 1800, 0)
    return deals


def receipt_of(person, deal, folder):
    route, file = f"deals/{deal}/receipt", folder / f"{deal}.json"
    wait_until(lambda: person.request("GET", route).status_code != 409, "a receipt", pause=0.5)
    file.write_text(json.dumps(person.get(route)))
    return file


def verifies(file, public_key):
    call_command("verify", file, "--public-key", public_key, "--json", stdout=(told := StringIO()))
    return json.loads(told.getvalue())["sound"]


@pytest.mark.parametrize("release", COMMITS)
def test_a_site_is_upgraded_in_the_middle_of_play_and_can_go_back(release, monkeypatch, tmp_path):
    if not is_in_reach(release):
        pytest.skip(f"This checkout has no history, and so no {release} to upgrade from.")
    monkeypatch.chdir(tmp_path)  # the children of 0.1.0 import from the current folder
    with new_environment() as folder:
        old = source_of(release, folder)
        uv(folder, "install", "-c", old / "constraints.txt", old)
        backup, bundle, today = folder / "old.zip", folder / "old.gz", datetime.now(UTC)
        days = f"--from={today:%F}", f"--to={today + timedelta(days=1):%F}"
        with site_in(folder) as site, httpx.Client(base_url=site.url) as browser:
            play = play_and_leave_unfinished(site)
            waiting = Waiting(play.floor) if release != "0.1.0" else None
            sign_in_to_admin(browser, "manager")
            held, asha = holdings(play), play.players[0]
            public_key = play.floor.auditor.get("evidence/public-key")["public_key"]
            succeeds(site, "export", *days, bundle)
            assert "Sound" in succeeds(site, "audit")
            assert site.stop() == 0
            succeeds(site, "backup", backup)

            install(CHECKOUT, folder)
            assert succeeds(site, "version") == f"{VERSION}\n"
            assert "casino migrate" in site.run("audit").stderr
            succeeds(site, "migrate")
            site.start()

            assert holdings(play) == held
            assert play.send_under_keys() == without_usernames(play.first_answers, play.players)
            assert holdings(play) == held
            assert browser.get("/admin/").status_code == 200
            login = {"username": asha.username, "password": PASSWORD}
            accepted(browser.post("/api/v1/auth/login", json=login))
            for deal in play.ended + finish(play):
                assert verifies(receipt_of(asha, deal, folder), public_key)
            if waiting:
                waiting.finish()
            assert verifies(bundle, public_key)
            assert "Sound" in succeeds(site, "audit", "--public-key", public_key)
            assert '"level": "ERROR"' not in site.output

        restored = site_in(folder, "restored")
        with closing(restored):
            succeeds(restored, "restore", backup)
            succeeds(restored, "confirm_restore", "--by", "manager")
            assert "Sound" in succeeds(restored, "audit", "--public-key", public_key)
            # Running play is void and a ticket is returned, but a withdrawal stays held.
            owed = json.loads(succeeds(restored, "shell", "-v0", "-c", OWED))
            wallets = sum(balance + in_play for [(balance, in_play)], *_ in held)
            assert owed == (
                {"wallet": wallets + 99_400, "held": 600} if waiting else {"wallet": wallets}
            )

        install(old, folder, old / "constraints.txt")
        gone_back = site_in(folder, "gone back")
        succeeds(gone_back, "restore", backup)
        with gone_back:
            play.floor.http.base_url = gone_back.url
            # A restore voids what was running, and returns the stakes.
            for person, ([(balance, in_play)], *_) in zip(play.players, held, strict=True):
                assert (person.balance, person.in_play) == (balance + in_play, 0)
