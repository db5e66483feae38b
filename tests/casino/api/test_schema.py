import json

from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator

from ledger import clock
from tests.formats import survey
from tests.support.servers import CHECKOUT


def test_the_schema_is_made_without_the_database(db, django_assert_num_queries, monkeypatch):
    asked = []
    monkeypatch.setattr(clock, "now", lambda: asked.append("the time"))
    with django_assert_num_queries(0):
        SchemaGenerator().get_schema(public=True)
    assert not asked


def test_the_committed_schema_is_current_valid_and_free_of_warnings(tmp_path):
    made = tmp_path / "openapi.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", str(made))
    is_current = made.read_text() == (CHECKOUT / "docs/openapi.yaml").read_text()
    assert is_current, "The API has changed. Run `make schema` and commit docs/openapi.yaml."


def test_the_schema_and_its_browser_are_open_to_anyone_and_load_nothing_from_elsewhere(db, client):
    assert client.get("/api/schema").status_code == 200
    page = client.get("/api/docs").text
    assert "swagger-ui" in page
    assert "//" not in page


def test_the_schema_suits_client_generators():
    text = json.dumps(schema := survey.openapi())
    components = schema["components"]["schemas"]
    titles = [one["title"] for one in components.values() if "title" in one]
    assert len(titles) == len(set(titles))
    assert text.count('"type": "integer"') == text.count('"format": "int64"') > 0
    assert "default" not in components["DrawRequest"]["properties"]["expected_version"]
    decks = components["BaccaratRules"]["properties"]["decks"]
    assert "default" not in decks
    assert decks["description"].endswith("The default is `8`.")
