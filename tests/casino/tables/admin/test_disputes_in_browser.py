import re

import pytest
from playwright.sync_api import expect

from casino.adminkit.references import page_url
from casino.tables.models import Deal

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_a_manager_pastes_a_deal_id_and_steps_through_the_play(
    abandoned_deal, page_as, manager, asha
):
    page = page_as(manager)
    page.goto("/admin/find/")
    page.get_by_label("An id, a reference or a username").fill(
        f" {str(abandoned_deal.id).upper()} "
    )
    page.keyboard.press("Enter")
    page.wait_for_url(page_url(Deal, abandoned_deal.id))
    caption = page.locator(".caption")
    hand = page.locator(f".board [data-key='{asha.id}'] .playing-card")
    expect(caption).to_contain_text("asha wins the deal")

    page.get_by_role("button", name="First").click()
    expect(caption).to_contain_text(re.compile(r"Step 1 of .* wins the toss"))
    expect(hand).to_have_count(13)
    page.keyboard.press("ArrowRight")
    if "ravi" in caption.inner_text():
        page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("asha draws")
    expect(hand).to_have_count(14)
    page.get_by_role("button", name="Next", exact=True).click()
    expect(caption).to_contain_text("asha discards")
    expect(hand).to_have_count(13)
    page.keyboard.press("ArrowLeft")
    page.reload()
    expect(hand).to_have_count(14)
    page.get_by_role("button", name="Next absence").click()
    expect(caption).to_contain_text("System, for an absent player ravi runs out of time")


def test_an_auditor_follows_a_deal_to_the_ledger_and_back(abandoned_deal, page_as, auditor):
    page, deal_url = page_as(auditor), page_url(Deal, abandoned_deal.id)
    page.goto(deal_url)
    content = page.locator("#content")
    content.get_by_role("link", name="Entries").click()
    content.get_by_role("row", name="Chip stack: asha").get_by_role("link").click()
    page.wait_for_url("/admin/ledger/entry/*/change/")
    expect(content.get_by_role("row", name="Chip stack: ravi")).to_contain_text("Chips won")
    content.get_by_role("link", name="Deal scored").click()
    page.wait_for_url("/admin/tables/event/*/change/")
    expect(content).to_contain_text("Its link in the hash chain")
    content.get_by_role("link", name=str(abandoned_deal.id)).first.click()
    page.wait_for_url(deal_url)
    expect(page.locator(".outcome")).to_contain_text("asha wins the deal")


def test_the_whole_story_can_be_read_without_scripts(abandoned_deal, page_as, manager):
    page = page_as(manager, java_script_enabled=False)
    page.goto(page_url(Deal, abandoned_deal.id))
    expect(page.get_by_text("the system drops ravi")).to_be_visible()
    expect(page.locator("#step-1 .playing-card:visible")).to_have_count(13 + 13 + 3)
    expect(page.get_by_role("button", name="Previous")).to_be_hidden()
