import re
from html import unescape

import pytest

from casino.books.reports import admin as pages
from casino.books.reports.catalogue import REPORTS
from tests.support.trading import BOTH, taken_by


def links(response):
    content = response.text.partition('class="data-table report"')[2].partition("</table>")[0]
    return [unescape(link) for link in re.findall(r'href="([^"]+)"', content)]


def test_every_report_has_a_page_whose_links_open(trading, auditor, admin_as):
    client, examples = admin_as(auditor), {}
    index = client.get("/admin/reports/").text
    for slug in REPORTS:
        assert (f"/admin/reports/{slug}/" in index) == (slug != "movements")  # none is seamless
        named = {"player": "asha", "rival": "ravi"} if slug in ("statement", "pair-deals") else {}
        response = client.get(f"/admin/reports/{slug}/", taken_by(slug, **BOTH, **named))
        assert ("No activity" in response.text) == (slug in ("chip-dumping", "tiers", "movements"))
        examples |= {tuple(link.split("/")[2:4]): link for link in links(response)}
    assert len(examples) == 11
    assert dict.fromkeys(examples.values(), 200) == {
        link: client.get(link, follow=True).status_code for link in examples.values()
    }


def test_a_long_report_is_paged_and_downloads_whole(asha, ravi, auditor, admin_as, monkeypatch):
    monkeypatch.setattr(pages, "PAGE_ROWS", 3)
    client, url = admin_as(auditor), "/admin/reports/journal/"

    def button(response, label):
        return url + unescape(re.search(f'href="([^"]+)">{label}<', response.text)[1])

    first = client.get(url)
    second = client.get(button(first, "Next"))
    assert [len(page.context["rows"]) for page in (first, second)] == [3, 1]
    file = client.post(second.wsgi_request.get_full_path(), {"download": "csv"}, follow=True)
    assert len(b"".join(file.streaming_content).splitlines()) == 1 + 4


def test_a_bad_filter_is_explained_and_kept_in_the_form(auditor, admin_as):
    response = admin_as(auditor).get("/admin/reports/journal/", {"player": "<b>", "table": "\0"})
    assert response.status_code == 400
    assert 'value="&lt;b&gt;"' in response.text
    assert "table cannot hold the NUL character." in response.text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("player=asha", "&#x27;player&#x27; is not one of"),
        ("game=&download=csv", "game is empty"),
        ("game=rummy&game=baccarat", "game is given more than once"),
        ("download=pdf", "download must be one of: csv, xlsx"),
    ],
)
def test_a_filter_that_the_report_cannot_obey_shows_no_rows(auditor, admin_as, query, words):
    response = admin_as(auditor).get(f"/admin/reports/games/?{query}")
    assert (response.status_code, "page" in response.context) == (400, False)
    assert words in response.text


def test_reports_are_closed_to_staff_who_may_not_read_the_ledger(dealer, admin_as):
    client = admin_as(dealer)
    for route in ("", "tables/", "journal/?download=csv", "ledger.beancount"):
        assert client.get(f"/admin/reports/{route}").status_code == 403
