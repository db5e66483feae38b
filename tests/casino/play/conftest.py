import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.card_room import CardRoom
from tests.support.servers import Server


@pytest.fixture(scope="session")
def room():
    environment = {
        "DJANGO_SETTINGS_MODULE": "tests.casino.play.patient_settings",
        "CASINO_SELF_REGISTRATION": "on",
        "CASINO_FRAME_ORIGINS": "http://127.0.0.2:*",
        "CASINO_WEBHOOK_PRIVATE_HOSTS": "127.0.0.1",
        "CASINO_BRAND_COLOURS": "background=#0d1413",
        "CASINO_HELP_LINKS": "Get help=https://help.example/",
    }
    with Server("demo", "--no-bots", "--no-history", environment=environment) as server:
        room = CardRoom(server.demo)
        room.seal_key = bytes.fromhex((server.data_dir / "keys" / "seal.key").read_text())
        with closing(room.http):
            for name in ("Three currencies", "Play for fun"):  # tests offer play money themselves
                room.shut(f"tables/{server.demo['tables'][name]}")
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


class Framing(BaseHTTPRequestHandler):
    """An operator's page, which frames the address that its server was given."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        frame = f'<iframe src="{self.server.framed}" width="1100" height="680"></iframe>'
        self.wfile.write(frame.encode() if self.path == "/frame" else b"<h1>Home</h1>")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site_at():
    servers = []

    def serve(host, framed=""):
        server = ThreadingHTTPServer((host, 0), Framing)
        server.framed = framed
        servers.append(server)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return server, f"http://{host}:{server.server_port}"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
