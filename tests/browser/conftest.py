import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import Browser, launch


# Playwright keeps an event loop running in this thread, so it must be gone before other tests call asyncio.run.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        launched = launch(playwright)
        yield launched
        launched.close()


@pytest.fixture
def browser(chromium):
    opened = Browser(chromium)
    yield opened
    opened.close()
    assert [error for screen in opened.screens for error in screen.errors] == []
