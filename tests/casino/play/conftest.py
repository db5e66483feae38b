from contextlib import closing

import pytest

from tests.support.card_room import CardRoom
from tests.support.servers import Server


@pytest.fixture(scope="session")
def room():
    environment = {
        "DJANGO_SETTINGS_MODULE": "tests.casino.play.patient_settings",
        "CASINO_SELF_REGISTRATION": "on",
        "CASINO_FRAME_ORIGINS": "http://127.0.0.2:*",
    }
    with Server("demo", "--no-bots", "--no-history", environment=environment) as server:
        room = CardRoom(server.demo)
        room.seal_key = bytes.fromhex((server.data_dir / "keys" / "seal.key").read_text())
        with closing(room.http):
            yield room


@pytest.fixture
def table(room):
    return room.dealers_table()


@pytest.fixture
def player(room):
    return room.guest()


@pytest.fixture
def open_client(room, new_page):
    """Gives the page once it is drawn. Without motion, nothing waits for an animation."""

    def open_at(player=None, address="lobby", *, script=None, **options):
        page = new_page(**{"locale": "en-US", "reduced_motion": "reduce"} | options)
        if script:
            page.add_init_script(script)
        room.visit(page, player, address).locator("main h1").wait_for(state="attached")
        return page

    return open_at
