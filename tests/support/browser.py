"""Headless Chromium, as found on PATH."""

import shutil
from contextlib import contextmanager

import pytest

from tests.support.card_room import PATIENCE_MS

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright  # slow to import, and seldom needed

    expect.set_options(timeout=PATIENCE_MS)  # its own five seconds are too few on a busy machine
    program = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if program is None:
        pytest.fail(f"Browser tests need one of {', '.join(CHROMIUM_NAMES)} on PATH.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, so Django would take the test for async.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=program)
        try:
            yield browser
        finally:
            browser.close()
