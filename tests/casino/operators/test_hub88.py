"""The routes that an aggregator calls."""

import pytest
from django.test import Client

from casino.players.models import Player
from casino.players.seamless.models import Movement
from examples.wallet.wallet import SIGNATURE
from tests.support.people import accepted
from tests.support.wallets import send_outbox


def redeem(url):
    code = url.rpartition("/")[2]
    return Client().post("/api/v1/auth/launch", {"code": code}, "application/json")


def test_a_launch_makes_the_player_once_and_ends_in_a_launch_code(hub, baccarat):
    more = {"lang": "hi", "country": "ee", "platform": "GPL_MOBILE", "operator_id": 7}
    first, again = (accepted(hub.launch(baccarat, "1001", **more))["url"] for _ in range(2))
    assert first.startswith("http://testserver/play?operator=hub&lang=hi#/launch/")
    player = Player.objects.get()
    assert (player.operator_id, player.external_id, player.country) == ("hub", "1001", "EE")
    assert accepted(redeem(again))["table_id"] == baccarat.id
    assert redeem(again).status_code >= 400


def test_only_the_operators_own_signature_opens_its_routes(hub, new_seamless):
    body, headers = hub.wallet.signed({})
    theirs = new_seamless("other").wallet.signed({})[1][SIGNATURE]
    for code, sent, signature in [
        ("hub", body, ""),
        ("hub", body, "not base64!"),
        ("hub", body, theirs),
        ("hub", body + b" ", headers[SIGNATURE]),
        ("operator", body, headers[SIGNATURE]),
        ("nobody", body, headers[SIGNATURE]),
    ]:
        for route in ("url", "list", "round"):
            url = f"/hub88/{code}/game/{route}"
            answer = Client().post(url, sent, "application/json", headers={SIGNATURE: signature})
            assert (answer.status_code, answer.json()["error"]) == (
                401,
                "RS_ERROR_INVALID_SIGNATURE",
            )


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"game_code": "slots"}, 404),
        ({"currency": "EUR"}, 404),
        ({"currency": "DOGE"}, 400),
        ({"token": None}, 400),
        ({"user": " "}, 400),
        ({"user": "a\0b"}, 400),
        ({"lobby_url": "javascript:alert(1)"}, 400),
    ],
)
def test_a_bad_launch_is_told_why_and_makes_nobody(hub, baccarat, change, status):
    terms = {"game_code": baccarat.id, "currency": "INR", "user": "1001", "token": "t"}
    answer = hub.call("url", **terms | change)
    assert (answer.status_code, Player.objects.count()) == (status, 0)
    assert answer.json()["error"].endswith(".")


def test_the_list_has_the_games_that_are_open_to_the_operator(hub, new_baccarat, tier, manager):
    shared, kept = new_baccarat(name="Shared"), new_baccarat(name="Kept")
    kept.do(manager, "operators", operators=["operator"])
    assert {one["game_code"] for one in accepted(hub.call("list"))} == {shared.id, tier.id}
    assert hub.launch(kept, "1001").status_code == 404


def test_xxx_is_play_money_and_never_reaches_the_wallet(hub, new_baccarat):
    table = new_baccarat(currency="FUN")
    url = accepted(hub.call("url", game_code=table.id, currency="XXX"))["url"]
    headers = {"Authorization": f"Bearer {accepted(redeem(url))['token']}", "Idempotency-Key": "1"}
    slip = f"/api/v1/{table.route}/wagers", table.slip(banker=100), "application/json"
    accepted(Client().post(*slip, headers=headers))
    table.deal("2S 9H 3D KC")
    assert (Movement.objects.count(), hub.wallet.heard) == (0, {})


def test_a_round_is_shown_only_to_its_operator(hub, sam, asha, baccarat, new_seamless, client):
    baccarat.wager(sam, banker=1000)
    baccarat.wager(asha, player=7700)
    baccarat.deal("2S 9H 3D KC")
    send_outbox()
    bet, _ = hub.wallet.books.transactions.values()
    for named in ({"round": bet.round}, {"transaction_uuid": bet.id}):
        url = accepted(hub.call("round", **named))["url"]
        page = client.get(url).text
        assert ("19.50" in page, "77.00" in page, "asha" in page) == (True, False, False)
    spoilt = client.get(url[:-1])
    assert (spoilt.status_code, "has expired" in spoilt.text) == (404, True)
    assert "X-Frame-Options" not in spoilt and "19.50" not in spoilt.text
    assert new_seamless("other").call("round", round=bet.round).status_code == 404


def test_a_wallet_needs_a_permitted_address_and_a_sound_key(hub, manager):
    sound = {"code": "new", "name": "New", "wallet_url": hub.url}
    sound["public_key"] = hub.wallet.public_key
    for change, code in [
        ({"wallet_url": "http://127.0.0.2/"}, "private_address"),
        ({"wallet_url": None}, "invalid_url"),
        ({"public_key": "a key"}, "invalid_key"),
        ({"public_key": None}, "invalid_key"),
    ]:
        assert manager.refusal("operators", **sound | change) == (400, code)


def test_wins_wait_until_the_operator_has_our_new_key(hub, sam, baccarat, manager, clock):
    baccarat.wager(sam, banker=1000)
    key = manager.post("operators/hub/new-key")["our_public_key"]
    baccarat.deal("2S 9H 3D KC")
    send_outbox()
    assert Movement.objects.get(state="waiting").outcome == "RS_ERROR_INVALID_SIGNATURE"
    hub.wallet.trust(key)
    clock.advance(seconds=2)
    send_outbox()
    assert hub.balance("sam") == 100_950
