"""The brand's settings, and the page that is rendered from them."""

import re
import runpy

import msgspec
import pytest

from casino.brand import Brand, Colours
from casino.play.views import CSS_VARIABLES
from casino.runtime.errors import CannotStart
from tests.support.servers import CHECKOUT


@pytest.fixture
def brand_from(monkeypatch):
    def read(**variables):
        for name, text in variables.items():
            monkeypatch.setenv(f"CASINO_{name}", text)
        return runpy.run_path(CHECKOUT / "casino/settings/client.py")["CASINO_BRAND"]

    return read


def test_the_manuals_settings_make_the_page(brand_from, client, settings, db):
    manual = (CHECKOUT / "docs/embedding.md").read_text()
    settings.CASINO_BRAND = brand_from(**dict(re.findall(r'(?m)^CASINO_(\w+)="?([^"\n]+)', manual)))
    page = client.get("/play")
    assert "<title>Lotus Club</title>" in page.text
    assert "--gold:#ff9ecb;" in page.text
    assert '{"label": "Call us", "url": "tel:+442079460000"}' in page.text
    assert "img-src 'self' https://example.com;" in page["Content-Security-Policy"]
    assert page["X-Frame-Options"] == "DENY"


def test_a_name_stays_text(client, settings, db):
    settings.CASINO_BRAND = Brand(name="</title></script><b>")
    assert "<b>" not in client.get("/play").text


def test_the_default_colours_are_the_stylesheets():
    sheet = (CHECKOUT / "casino/play/static/play/css/base.css").read_text()
    for name, colour in msgspec.structs.asdict(Colours()).items():
        assert f"{CSS_VARIABLES[name]}: {colour};" in sheet


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("BRAND_NAME", "x" * 41, "1 to 40 characters"),
        ("BRAND_LOGO", "logo.png", "A logo is an address"),
        ("BRAND_LOGO", "https://a.example;script-src/x.png", "A logo is an address"),
        ("BRAND_COLOURS", "acent=#ffffff", "'acent'. Use: background"),
        ("BRAND_COLOURS", "accent=pink", "like #1a2b3c"),
        ("BRAND_COLOURS", "background=#ffffff", "hard to read on the colour background"),
        ("BRAND_COLOURS", "accent=#202020", "hard to read on the colour accent"),
        ("HELP_LINKS", "https://a.example/help", "NAME=VALUE"),
        ("HELP_LINKS", "Help=javascript:alert(1)", "starts with https://"),
    ],
)
def test_a_wrong_setting_stops_the_start(brand_from, name, text, told):
    with pytest.raises(CannotStart, match=told):
        brand_from(**{name: text})


def test_a_brand_that_comes_as_json_meets_the_same_checks():
    with pytest.raises(msgspec.ValidationError, match="An origin is like"):
        msgspec.convert({"frame_origins": ["https://a.example; img-src *"]}, Brand)
