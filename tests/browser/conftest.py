import os

import pytest

from benchmarks.hosting import CHROMIUM, chromium


@pytest.fixture(scope="session", autouse=True)
def browser():
    """Automatic, so that the book is not built for tests that will be skipped."""
    if not CHROMIUM:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("The browser tests need chromium on PATH.")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def site_url(hosted_book):
    return hosted_book[1]


@pytest.fixture
def new_page(browser):
    """Opens a page in a fresh profile. Takes the options of Playwright's `new_context`."""
    contexts = []

    def open_page(**options):
        defaults = {
            "viewport": {"width": 1280, "height": 900},
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        contexts.append(browser.new_context(**defaults | options))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
