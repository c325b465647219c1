import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tabs import PATIENCE, Tab

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "These tests need Chromium on PATH."
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium)
        yield running
        running.close()


@pytest.fixture
def open_tab(browser, service):
    """Opens tabs that share nothing. A script error, or a breach of the policy, fails the test."""
    tabs = []

    def make(player=None, *, url=service.url, **options):
        tabs.append(Tab(browser, url, player, **options))
        return tabs[-1]

    yield make
    faults = [fault for tab in tabs for fault in tab.faults]
    for tab in tabs:
        tab.page.context.close()
    assert not faults
