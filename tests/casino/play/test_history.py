import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.card_room import PHONE, button, sees

pytestmark = pytest.mark.browser


def test_history_is_filtered_and_back_returns_to_the_row(room, open_client, table):
    _, (player, _) = room.match()
    for _ in range(6):
        wagers = [{"spot": "banker", "amount": 100}]
        player.post(f"{table}/wagers", deal_id=player.get(table)["deal_id"], wagers=wagers)
        room.deal(table, "2S 9H 3D KC")
        room.dealer.post(f"{table}/open-betting")
    page = open_client(player, "history", timezone_id="UTC", **PHONE)
    rows = page.locator("tbody a")
    expect(rows).to_have_count(7)
    page.set_viewport_size({"width": 360, "height": 400})
    page.route(
        re.compile(r"me/deals\?game=baccarat$"),
        lambda route: route.continue_(url=f"{route.request.url}&limit=4"),
    )
    page.get_by_label("Game").select_option("Baccarat")
    expect(rows).to_have_count(4)
    button(page, "Show more").click()
    expect(rows).to_have_count(6)

    rows.last.scroll_into_view_if_needed()
    top = rows.last.bounding_box()["y"]
    rows.last.click()
    button(page, "Back").click()
    expect(rows).to_have_count(6)
    expect(rows.last).to_be_focused()
    assert rows.last.bounding_box()["y"] == pytest.approx(top, abs=2)

    days = [datetime.fromisoformat(one["started_at"]) for one in player.get("me/deals")["results"]]
    page.get_by_label("To", exact=True).fill(f"{min(days).astimezone(UTC) - timedelta(days=1):%F}")
    sees(page, "Nothing that you played fits these filters.")
    page.get_by_label("To", exact=True).fill(f"{max(days):%F}")
    page.get_by_label("From").fill(f"{min(days):%F}")
    page.reload()
    expect(rows).to_have_count(6)
